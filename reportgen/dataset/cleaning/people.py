"""Columns that tell who a row is about. They must not reach anything that is handed in."""

import re

import numpy as np
import pandas as pd

from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.reading.headings import bare, words_of
from reportgen.dataset.reading.spelling import narrow

PERSON = (
    r"student|pupil|patient|subject|participant|respondent|volunteer|person|individual|user|customer|client"
    r"|member|employee|staff|worker|teacher|instructor|tutor|doctor|physician|nurse|author|owner|host|driver"
    r"|player|athlete|passenger|applicant|candidate|manager|agent|operator|seller|buyer|contact|parent|father"
    r"|mother|child|guardian|sales ?(person|man|rep)"
    r"|学生|同学|考生|患者|病人|受试者|被试|用户|客户|顾客|[员职]工|.*[教老医]师|医生|班主任|作者|业主|户主|司机|家长"
    r"|.+[人员]"
)
# Matched against a name's lower-case words.
NAMES = re.compile(
    rf"(({PERSON}|full|first|last|given|family|middle|maiden|real|nick|sur|fore|stu|emp|[fl])(['’]?s)? ?)?"
    rf"names?( ?\d)?|name of (the )?({PERSON})|(vor|nach)name|(pré)?nom|nombre|apellidos?"
    rf"|.*(姓 ?名|名字|昵称|氏名).*|姓|xing ?ming|({PERSON})名称?|名前|이름|성명"
)
NUMBERS = re.compile(
    r"(.* )?(ssn|social security|passport|national id|id card|identity|e ?mail|(tele)?phone|mobile|tel)"
    r"( ?(no|num|number|address))?"
    r"|.*(身份证|身分證|证件号|护照号|社保号|银行卡号|手机号|电话|邮箱|微信号|联系方式)(号?码|号|字號|地址)?"
)
KEYS = re.compile(
    rf"({PERSON}|subj|stu|emp) ?(id|no|num|number|code|#|编号|号|代码)"
    r"|.*(学号|學號|工号|考号|准考证号|病[历案]号|住院号)"
)
ROLES = re.compile(PERSON)
# Matched against cells: a Chinese identity or mobile number, a US social security number, an e-mail address.
IDENTITY = re.compile(
    r"[1-8]\d{5}(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d{4}[\dXx]|\d{3}-\d\d-\d{4}|[^@\s]+@[^@\s]+\.\w+"
    r"|(\+?86[- ]?)?1[3-9]\d[- ][\d*]{4}[- ]\d{4}|\d{3,6}\*{4,}\d{3}[\dXx]"
)
SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈"
    "钟姜崔谭陆范汪廖石金韦贾夏付傅方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤欧"
    "張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蕭葉蘇呂盧鍾賴洪"
)
CHINESE_NAME = re.compile(rf"[{SURNAMES}] ?[一-鿿*]{{1,2}}(?<![色省市县区镇村路州型类级等族])")
WESTERN_NAME = re.compile(r"([A-ZÀ-Þ][^\W\d_]*[-'’.,]? ?){1,4}")
FEW_PEOPLE = 5  # fewer values are more likely the levels of a category


def is_personal(column: Column) -> bool:
    """By its name, or by its cells where the name leaves it open."""
    name = words_of(bare(column.name)) if column.heading.named else ""
    if column.levels is None:
        return is_personal_number(column.values, name)
    cells = [narrow(level) for level in column.levels[:: max(1, len(column.levels) // 50)]]

    def mostly(pattern: re.Pattern[str]) -> bool:
        return sum(bool(pattern.fullmatch(cell)) for cell in cells) >= 0.8 * len(cells) > 0

    has_digits = mostly(re.compile(r".*\d.*"))
    if NAMES.fullmatch(name) or KEYS.fullmatch(name) or mostly(IDENTITY):
        return True
    if NUMBERS.fullmatch(name):
        return has_digits  # else it tells only whether there is one
    if not ROLES.fullmatch(name) or mostly(re.compile(f".+ {re.escape(name)}", re.I)):  # as in First Owner
        return len(cells) >= FEW_PEOPLE and mostly(CHINESE_NAME)
    if len(cells) < FEW_PEOPLE:
        return mostly(CHINESE_NAME) or (mostly(WESTERN_NAME) and all(" " in cell for cell in cells))
    return has_digits or mostly(CHINESE_NAME) or (mostly(WESTERN_NAME) and name != "subject")


def is_personal_number(values: np.ndarray, name: str) -> bool:
    sample = values[:: max(1, len(values) // 200)]
    sample = sample[~np.isnan(sample)]
    if not len(sample) or (sample != np.floor(sample)).any() or sample.min() < 0:
        return False
    if KEYS.fullmatch(name) or name in ("subject", "subj", "patient", "participant", "受试者", "被试"):
        return sample.min() >= 1000 or len(pd.unique(sample)) >= FEW_PEOPLE
    if NUMBERS.fullmatch(name):
        return bool(np.median(sample) >= 1e6)
    # The last digits of an identity number are lost in a float, but its date of birth is not.
    # A final X was taken for a unit.
    return bool(sample.min() >= 1e16) and all(IDENTITY.fullmatch(f"{int(value):X<18}") for value in sample)
