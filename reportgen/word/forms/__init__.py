from reportgen.word.sheet.form import Form, open_form

__all__ = ["Form", "open_form"]
