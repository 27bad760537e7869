from tests.forms.conftest import fill

__all__ = ["fill"]
