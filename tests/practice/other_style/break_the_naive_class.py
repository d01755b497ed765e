false_win = "10 00 11 01 12"
missed_win = "30 00 31 01 32 10 33"
