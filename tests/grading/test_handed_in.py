"""Who handed in what. Nothing here starts a kernel."""

import unicodedata
from datetime import datetime
from zipfile import ZipFile

import pytest

from lldtictactoe.classroom.course import course_files
from lldtictactoe.grading import download, listing
from lldtictactoe.grading.handed_in import find_submissions
from lldtictactoe.grading.roster import read_roster
from lldtictactoe.interview.kit import kit_files
from lldtictactoe.problems.catalog import PROBLEMS
from lldtictactoe.problems.problem import EXERCISES
from tests.classroom.hand_in import CHECK, OWN, STUB, WRONG, notebook, work_on, zipped
from tests.support import lay_out

BOARD, WORSE, UNTOUCHED = notebook(OWN, CHECK), notebook(WRONG, CHECK), notebook(STUB, CHECK)
COUNTERS = work_on("counters")
GAME = "def new_game(size, k): return 1"
UUID = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
METADATA = """submission_1:
  :submitters:
  - {':name': Ada King, ':sid': 11, ':email': ada@example.org}
  - {':name': Bo Li, ':sid': '', ':email': bo@example.org}
  :created_at: 2026-01-20 10:30:00.000000000 Z
  :output: |+
    done

...
submission_2:
  :submitters: [{':name': Cy Ng, ':sid': 13}]
"""


@pytest.fixture(params=["folder", "zip"])
def find(request, tmp_path):
    """Every rule holds for a download as it comes, and unpacked."""

    def find(files, roster=None, **options):
        if not isinstance(files, dict):
            files = {name: COUNTERS if "05" in name else BOARD for name in files}
        if request.param == "zip":
            source = lay_out(tmp_path, {"in.zip": zipped(files)}) / "in.zip"
        else:
            source = lay_out(tmp_path / "in", files)
        people = roster and read_roster(lay_out(tmp_path, {"r.csv": roster}) / "r.csv")
        (tmp_path / "scratch").mkdir(exist_ok=True)
        return find_submissions(source, tmp_path / "scratch", roster=people, **options)

    return find


def counts(found):
    return {answers.student.name: len(answers.jobs) for answers in found.answers}


def answer_of(found):
    [answers] = found.answers
    return answers, only_job(answers, "03_board").path.read_text()


def only_job(answers, name):
    [job] = answers.jobs[name].values()
    return job


PLATFORMS = {
    "canvas": (
        ["a_b_12_34_03_board.ipynb", "a_b_12_35_05.ipynb", "cy_LATE_5_7_03_board-1.ipynb"],
        {"a_b": 2, "cy": 1},
    ),
    "canvas twins": (["jo_1_2_03_board.ipynb", "jo_3_4_x.ipynb"], {"jo (1)": 1, "jo (3)": 1}),
    "canvas anonymous": (
        ["anon_Ab3xZ_901_03_board.ipynb", "LATE_anon_12345_902_03_board.ipynb"],
        {"anon_Ab3xZ": 1, "anon_12345": 1},
    ),
    "moodle": (
        [
            "Ada K_11_assignsubmission_file/03_board.ipynb",
            "Ada K_11_assignsubmission_onlinetext_/onlinetext.html",
            "Bo_12_assignsubmission_file_03_board.ipynb",
            "Bo_12_assignsubmission_file_ex05.ipynb",
        ],
        {"Ada K": 1, "Bo": 2},
    ),
    "blackboard": (
        [
            "HW_1_ada_l_attempt_2026-01-15-10-30-00_03_board.ipynb",
            "HW_1_bo_l_attempt_2026-01-15-10-30-00_03_board.ipynb",
            "HW_1_1234_attempt_2026-01-15-10-31-00.txt",
        ],
        {"ada_l": 1, "bo_l": 1, "1234": 0},
    ),
    "github": (
        ["hw-1-submissions/hw-1-ada-k/exercises/03_board.ipynb", "hw-1-submissions/hw-1-bo/x.md"],
        {"ada-k": 1, "bo": 0},
    ),
    "brightspace": (
        [
            "11-77 - Ada Day-Lee - Jan 15, 2026 1030 AM/03_board.ipynb",
            "12-77 - Bo Li - Jan 5, 2026 930 PM - 03_board.ipynb",
            "index.html",
        ],
        {"Ada Day-Lee": 1, "Bo Li": 1},
    ),
    "google": (
        ["03_board - Ada K.ipynb", "05_counters - Ada K(1).ipynb", "03_board - J. Li.ipynb"],
        {"Ada K": 2, "J. Li": 1},
    ),
    "course code": (
        ["cs_1_2026_dan_03_board.ipynb", "cs_1_2026_eve_05_counters.ipynb"],
        {"cs_1_2026_dan": 1, "cs_1_2026_eve": 1},
    ),
    "name last": (
        ["03_board_bob.ipynb", "05_counters_Bob (1).ipynb", "hw1-ann.ipynb", "eve_03_board.pdf"],
        {"bob": 2, "ann": 1, "eve": 0},
    ),
    "numbered": (
        ["s_1_03_board.ipynb", "s_1_05_counters_final.ipynb", "s_2_03_board.ipynb"],
        {"s_1": 2, "s_2": 1},
    ),
    "folders": (
        ["ann/hw1/03_board.ipynb", "ann/hw2/05.ipynb", "bob/cs_1_2_03_board.ipynb", "cy/a.pdf"],
        {"ann": 2, "bob": 1, "cy": 0},
    ),
    "repositories": (["ann/mine/03_board.ipynb", "bob/mine/03_board.ipynb"], {"ann": 1, "bob": 1}),
    "sections": (
        ["secA/ann/03_board.ipynb", "secA/bob/05.ipynb", "Section 2/ann/03_board.ipynb"],
        {"ann (secA)": 1, "bob": 1, "ann (Section 2)": 1},
    ),
}


@pytest.mark.parametrize("wrapper", ["", "CS101-4711/"])
@pytest.mark.parametrize("layout", PLATFORMS)
def test_each_layout_gives_each_student_once(find, layout, wrapper):
    names, students = PLATFORMS[layout]
    assert counts(find([wrapper + name for name in names])) == students


def test_gradescope_names_come_from_its_metadata_and_a_team_shares_its_work(find):
    files = {f"assignment_9_export/submission_{n}/03_board.ipynb": BOARD for n in (1, 2)}
    files["assignment_9_export/submission_metadata.yml"] = METADATA
    found = find(files, due=datetime(2026, 1, 15))
    assert [(a.student.name, a.student.id, a.late) for a in found.answers] == [
        ("Ada King", "11", ["03_board"]),
        ("Bo Li", "bo@example.org", ["03_board"]),
        ("Cy Ng", "13", []),
    ]


def test_a_student_number_finds_somebody_who_goes_by_another_name(find):
    files = {f"submission_{n}/03.ipynb": BOARD for n in (1, 2)}
    roster = "Student,ID,SIS User ID\nAda King,1,11\nBo Li,2,12\nCyrus Ng,3,13"
    found = find(files | {"submission_metadata.yml": METADATA}, roster)
    assert counts(found) == {"Ada King": 1, "Bo Li": 1, "Cyrus Ng": 1}


def test_clutter_is_ignored_and_accents_have_one_spelling(find):
    zoe = unicodedata.normalize("NFD", "Zoë B")
    files = {f"{zoe}/course/exercises/03_board.ipynb": BOARD, "__MACOSX/a/._03_board.ipynb": WORSE}
    files[f"{zoe}/course/exercises/03_board.old-1.ipynb"] = WORSE
    files[f"{zoe}/.ipynb_checkpoints/03_board-checkpoint.ipynb"] = WORSE
    found = find(files)
    assert (counts(found), found.answers[0].not_graded()) == ({"Zoë B": 1}, {})


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (
            ["ann/03.ipynb", "overdue/dan/03.ipynb", "overdue/eve/05.ipynb"],
            "whether overdue is one",
        ),
        (["am/ann/03.ipynb", "am/bob/03.ipynb", "pm/cy/03.ipynb"], "--student am, or --section am"),
        (["ann/03.ipynb", "03_board.ipynb"], "does not say whose"),
    ],
)
def test_what_is_ambiguous_stops_with_the_reason(find, names, words):
    with pytest.raises(ValueError, match=words):
        find(names)


@pytest.mark.parametrize(
    ("told", "students"),
    [
        ({"sections": ["*m"]}, ["ann", "bob", "cy", "di"]),
        ({"students": ["*"]}, ["am", "pm"]),
        ({"students": ["*"], "sections": ["am/"]}, ["ann", "bob", "pm"]),
    ],
)
def test_the_instructor_says_which_folders_are_sections(find, told, students):
    names = ["am/ann/03.ipynb", "am/bob/03.ipynb", "pm/cy/03.ipynb", "pm/di/05.ipynb"]
    assert list(counts(find(names, **told))) == students


def test_part_of_a_name_credits_nobody(find):
    found = find(["Ann/03.ipynb", "Bo Li/03.ipynb"], "Name\nAnn Ito\nBo Li")
    assert (counts(found)["Ann Ito"], found.strangers) == (0, ["Ann"])


def test_the_roster_settles_who_is_who_and_adds_those_who_sent_nothing(find):
    roster = 'Name,Username\nAnn Ito,ann\nDan Éze,de1\n"Fox, Eve",ef2\nGil Ho,gh3\nIda Oh,io4\n'
    names = ["ann/03.ipynb", "overdue/dan eze/03.ipynb", "overdue/EF2/05.ipynb", "zed/03.ipynb"]
    found = find([*names, "gil_ho_03_board.ipynb", "ann_05_counters.ipynb"], roster)
    students = {"Ann Ito": 2, "Dan Éze": 1, "Fox, Eve": 1, "Gil Ho": 1, "Ida Oh": 0, "zed": 1}
    assert (counts(found), found.strangers) == (students, ["zed"])


MOODLE_TWINS = [f"Jo Li_{n}_assignsubmission_file/03_board.ipynb" for n in (7, 8)]


def test_namesakes_are_told_apart_by_the_platforms_id(find):
    roster = "Identifier,Full name\nParticipant 7,Jo Li\nParticipant 8,Jo Li\nParticipant 9,Jo Li"
    assert counts(find(MOODLE_TWINS, roster)) == {"Jo Li (7)": 1, "Jo Li (8)": 1, "Jo Li (9)": 0}


def test_an_id_of_another_kind_gives_nobody_anothers_work(find):
    names = [f"{name}_assignsubmission_file/03.ipynb" for name in ("Jo Li_7", "Zed_9")]
    found = find(names, "First name,Last name,ID number\nJo,Li,8\nAl,Bo,7\nCy,Ng,9")
    assert counts(found) == {"Al Bo": 0, "Cy Ng": 0, "Jo Li": 1, "Zed": 1}


def test_a_namesake_who_has_left_the_class_earns_nobody_a_grade(find):
    found = find(["boal_1_5_03.ipynb", "lijo_7_6_03.ipynb"], 'Student,ID\n"Bo, Al",1\n"Li, Jo",2')
    assert (counts(found), found.strangers) == ({"Bo, Al": 1, "Li, Jo": 0, "lijo": 1}, ["lijo"])


@pytest.mark.parametrize(
    ("roster", "words"),
    [
        ("Name,Email\nJo Li,a@example.org\nJo Li,b@example.org", "could be from Jo Li"),
        ("Name\nJo Li", "2 people called Jo Li"),
        ("Name\nAl Bo", "nobody who sent work"),
    ],
)
def test_a_roster_that_cannot_settle_it_stops(find, roster, words):
    with pytest.raises(ValueError, match=words):
        find(MOODLE_TWINS, roster)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("a_1_99_03_board.ipynb", "a_1_100_03_board-1.ipynb"),
        ("a_1_9_03_board.ipynb", "a_1_9_03_board-1.ipynb"),
        ("H_a_attempt_2026-01-15-10-30-00_z.ipynb", "H_a_attempt_2026-01-16-09-00-00_y.ipynb"),
        ("1-7 - A - Jan 9, 2026 1130 AM/3.ipynb", "1-7 - A - Jan 9, 2026 105 PM/3.ipynb"),
        ("1-7 - A - Jan 9, 2026 115 PM/3.ipynb", "1-7 - A - Jan 9, 2026 430 PM/3.ipynb"),
        ("a_1_9_03_board-7.ipynb", f"a_1_10_03_board-{UUID}.ipynb"),
    ],
)
def test_the_latest_submission_counts_and_that_is_said(find, earlier, later):
    answers, text = answer_of(find({earlier: BOARD, later: WORSE}))
    assert text == WORSE
    assert answers.notes["03_board"] == [
        f"The latest submission counts: {later}, and not {earlier}."
    ]


def test_a_later_file_that_cannot_be_read_is_pointed_out(find):
    answers, text = answer_of(find({"a_1_1_03_board.ipynb": BOARD, "a_1_2_03_board.ipynb": "{"}))
    assert (text, "could not be graded" in answers.notes["03_board"][0]) == (BOARD, True)


@pytest.mark.parametrize("other", [BOARD, UNTOUCHED, notebook(OWN, CHECK, "task.hint()"), "{"])
def test_a_copy_with_no_other_work_in_it_is_no_rival(find, other):
    found = find({"a/exercises/03_board.ipynb": other, "a/course/exercises/03_board.ipynb": BOARD})
    answers, text = answer_of(found)
    assert ("row in range" in text, len(answers.not_graded())) == (True, 1)


def test_different_answers_in_no_known_order_are_all_judged(find):
    files = {"a/03_board.ipynb": BOARD, "a/Copy of 03_board.ipynb": WORSE, "a/3.ipynb": BOARD}
    [answers] = find(files).answers
    assert {job.path.read_text() for job in answers.jobs["03_board"].values()} == {BOARD, WORSE}
    assert ["a/03_board.ipynb" in why for why in answers.not_graded().values()] == [True]


@pytest.mark.parametrize(
    ("files", "answered"),
    [
        ({"game.py": GAME}, "interview"),
        ({"game.py": "def new_game(\n    rows: int, cols=7, k=4): return 1"}, "connect-four"),
        ({"game.py": "from x import new_game", "problem.txt": "connect-four"}, "connect-four"),
        ({"game.py": "from x import new_game"}, "interview"),
    ],
)
def test_a_kit_answers_one_problem(find, files, answered):
    files = {f"a/{name}": text for name, text in files.items()}
    [answers] = find(files, assigned=["interview", "connect-four"]).answers
    assert list(answers.jobs) == [answered]
    assert [verdict.status for verdict in answers.unjudged.values()] == ["missing"]


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=repr)
def test_a_kits_own_files_are_no_strays(find, problem):
    found = find({f"a/{name}": content for name, content in kit_files(problem).items()})
    assert (found.assigned, list(listing.not_graded(found))) == ([problem.assignment], [])


def test_a_helper_gets_its_own_name_back_and_no_other_students(find):
    files = {"a_1_1_03_board.ipynb": notebook("from mine import MyBoard", CHECK)}
    files |= {
        "a_1_2_mine.py": "old",
        f"a_1_3_mine-{UUID}.py": "import more",
        "a_1_4_more.py": "more",
    }
    answers = find(files | {"b_2_5_mine.py": "another's"}).answers[0]
    helpers = {name: path.read_text() for name, path in only_job(answers, "03_board").helpers}
    assert helpers == {"mine.py": "import more", "more.py": "more"}
    assert list(map(str, answers.not_graded())) == ["a_1_2_mine.py"]


def test_an_export_is_told_to_hand_in_the_notebook(find):
    [answers] = find({"a/hw.py": OWN + CHECK}).answers
    verdict = answers.unjudged["03_board"]
    assert (verdict.status, ".ipynb" in verdict.message) == ("unreadable", True)


def test_a_game_in_a_course_folder_counts_only_if_it_is_assigned(find):
    files = {"a/03_board.ipynb": BOARD, "a/game.py": (EXERCISES / "game.py").read_bytes()}
    files |= {"a/kit/game.py": GAME, "a/interview-attempts/attempt-1/game.py": f"{GAME}0"}
    assert find(files).assigned == ["03_board"]
    [answers] = find(files, assigned=["interview"]).answers
    assert only_job(answers, "interview").path.read_text() == GAME


def test_students_zips_are_opened_and_a_bad_one_costs_only_its_sender(find, tmp_path):
    deep = zipped({"03_board.ipynb": BOARD})
    files = {"ann.zip": zipped({"hw/inner.zip": deep}), "bo_1_2_hw.zip": deep, "cut.zip": deep[:99]}
    files["up.zip"] = zipped({"../../03_board.ipynb": BOARD, f"{tmp_path}/escaped.py": ""})
    files["many.zip"] = zipped({f"{number}.png": "" for number in range(10_001)})
    for _ in range(download.MOST_ZIPS_DEEP):
        deep = zipped({"hw.zip": deep})
    found = find(files | {"deep.zip": deep})
    assert counts(found) == {"ann": 1, "bo": 1, "cut": 0, "deep": 0, "many": 0, "up": 1}
    reasons = {a.student.name: " ".join(a.not_graded().values()) for a in found.answers}
    assert "damaged" in reasons["cut"]
    assert "nested over 3 deep" in reasons["deep"]
    assert "over 10,000 files" in reasons["many"]
    assert {path.stem for path in tmp_path.iterdir()} == {"in", "scratch"}


def test_a_zip_is_refused_by_the_size_that_it_would_unpack_to(tmp_path):
    lay_out(tmp_path, {"a.zip": zipped({"big.txt": "x" * 1_001})})
    with ZipFile(tmp_path / "a.zip") as archive, pytest.raises(ValueError, match="unpacks to over"):
        download.Allowance(most_bytes=1_000).take(archive.infolist())


@pytest.mark.parametrize(
    "name",
    [
        "ada_11_5550104_game.py",
        f"ada_11_901_game-{UUID}.py",
        "HW_ada_attempt_2026-01-15-10-30-04_game.py",
        "03_board_ada_attempt_2026-01-15-10-30-00_game.py",
        "11-77 - Ada - Jan 15, 2026 1004 AM - game.py",
    ],
)
def test_a_platforms_part_of_a_name_names_no_exercise(find, name):
    [answers] = find({name: GAME}).answers
    assert list(answers.jobs) == ["interview"]


def test_a_large_folder_with_no_answer_is_one_entry(find):
    files = {f"a/hw/venv/{part}/{n}.py": "" for part in ("bin", "lib") for n in range(9)}
    [answers] = find(files | {"a/hw/03_board.ipynb": BOARD, "a/hw/docs/x.pdf": ""}).answers
    assert list(map(str, answers.not_graded())) == ["a/hw/docs/x.pdf", "a/hw/venv"]


def test_a_check_in_another_exercises_notebook_does_not_displace_the_answer(find):
    both = notebook(WRONG, CHECK, "exercise(4).check(MyGame)")
    answers, text = answer_of(find({"a_1_1_03_board.ipynb": BOARD, "a_1_2_04_game.ipynb": both}))
    assert (text, list(answers.jobs)) == (BOARD, ["03_board", "04_game"])


def test_a_game_that_another_imports_is_no_rival(find):
    main = "from ttt.game import new_game"
    [answers] = find({"a/game.py": main, "a/ttt/game.py": GAME}).answers
    assert only_job(answers, "interview").path.read_text() == main


@pytest.mark.parametrize(
    ("sender", "listed", "is_credited"),
    [
        ("lijenny", "Li, Xiaoyu", True),
        ("sorensenbjorn", "Sørensen, Bjørn", True),
        ("yildizisik", "Yıldız, Işık", True),  # noqa: RUF001
        ("muellerjuergen", "Müller, Jürgen", True),
        ("Jenny Li", "Xiaoyu Li", True),
        ("Group A", "Mary A Jones", False),
        ("Equipe de Paris", "Ana de Souza", False),
        ("alpha", "Al Bo", False),
    ],
)
def test_an_id_is_believed_unless_the_name_plainly_disagrees(find, sender, listed, is_credited):
    found = find([f"{sender}_7_9_03_board.ipynb"], f'Student,ID\n"{listed}",7')
    assert counts(found)[listed] == is_credited


def test_a_user_name_that_is_exactly_somebodys_is_theirs(find):
    roster = "Name,Username\nAnn Lee,annlee\nAnn Lee,annlee2"
    found = find(["HW_annlee_attempt_2026-01-15-10-30-00_03_board.ipynb"], roster)
    assert counts(found) == {"Ann Lee (annlee)": 1, "Ann Lee (annlee2)": 0}


@pytest.mark.parametrize("students", [["ann"], ["ann", "bob"]])
@pytest.mark.parametrize("wrapper", ["", "tictactoe-course/"])
def test_a_whole_course_folder_is_one_students(find, students, wrapper):
    course = {**course_files(), "exercises/03_board.ipynb": BOARD}
    found = find({f"{who}/{wrapper}{name}": course[name] for who in students for name in course})
    assert list(counts(found)) == students


def test_one_course_folder_by_itself_is_one_student(find):
    found = find({**course_files(), "exercises/03_board.ipynb": BOARD}, assigned=["03_board"])
    assert counts(found) == {"in": 1}
