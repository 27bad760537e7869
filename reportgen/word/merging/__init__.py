"""The XML side of `reportgen.edits`: a .docx read into blocks, and a merge written into the new report."""
