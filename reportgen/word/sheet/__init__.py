"""A form's .docx: read into lines, and written as a plan says."""
