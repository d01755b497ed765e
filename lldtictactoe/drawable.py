"""The model's one link to the screen."""


class Drawable:
    """Draws itself when it is the last line of a notebook cell."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        # Imported late, so that the model runs with the standard library alone.
        from lldtictactoe.display.picture import draw

        return draw(self)
