"""What a student changed in Word, and how it goes into the next report.

Three reports take part: `base` as it was built, `saved` as the student left it, and `new` as it is built now.
"""
