"""Text prints as typed unless it is plainly markup."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.document import Code, Equation, ItemList, Math, Quote, Text, inline_lists, walk
from reportgen.templating.plain import read_markdown
from tests.support import text_of

TYPED = r"""
If n<p alpha=0 fails, but if n>p it works.
当n<p时无解，n>p时有解
With a<b>c, x<i>y and 0<u>1 in one line.
A List<int> and the <div> tag, <name> or <a>.
I compared it with lm(df$sale_price ~ df$area) in R.
summary(fit)$r.squared and summary(fit2)$adj.r.squared
cor(d$x,d$y), then d[1,]$a+d[2,]$a
fit$coef和fit$residuals的长度不同
用数据$价格 ~ 数据$面积拟合
lm(df$价格 ~ df$面积)
df$a depends on \alpha, unlike df$b
One costs $10, or 5$ second-hand.
It is $10 when alpha=1, or 5$ when not.
原价$10，二手5$就够了
From 5$ to 10$, 5$-10$, 5$~10$ or $5-$10.
US$5 and HK$40, or 5 $ at x=1 and 6 $ otherwise.
价格在5$到10$之间
Price ($) against income (k$), in $/m2.
=SUM($A$1:$B$10)*$C2+$D2
$HOME/$USER and $PATH:$HOME
Rated $$ or $$$ by guests.
The fee is $$ and the tip is $$ too.
An opener <!-- that never closes.
n %% 2 == 0 and m %% 3 == 0
rows %% folds and cols %% folds are zero
x%%2 and y%%3, (a+b)%%2 and (c)%%(3)
Use %%time or %%timeit in a cell.
用%%time和%%timeit计时
print("%d%% and %.1f%%" % (a, b))
From 5%% to 10%%
Cells run from # %% to the next # %%
The optimum w* and b*, or α* and β*.
最优解w*和b*，以及α*和β*的值
体积=长*宽*高，总价=单价*2，折扣*3
x**2和y**2，平方**2与立方**3
系数为0.35**，而另一个为0.21**，还有0.1***和0.2***
0.35*** (0.02), 0.21** (0.1), 0.1* (0.06)
* p<0.05, ** p<0.01, *** p<0.001
***p<0.01，**p<0.05，*p<0.1
See (*) and (*) again.
见（*）和（*）两式
X'*X and a.*b和c.*d
读取*.csv和*.txt文件
E[y](1-p), models[0](df.age) and [0,1](闭区间)
w[i](t+1) = w[i](t) - g[i](0.5)
From 10~~20 and 30~~40, or y ~ x1 + x2.
>0.5 means positive
>= 3 is enough
..\data\_raw\.cache
The pattern [^0-9] and x^[2].
coef_ and intercept_ of x_1 and y_1
""".strip().split("\n")


def read(text):
    return read_markdown(text, "cell", [], lambda tex, displayed: None)[0]


def lines(text):
    flat = [block for block in walk(read(text)) if not isinstance(block, ItemList | Quote)]
    return [text_of(line) for line in inline_lists(flat)]


def formulas(text):
    blocks = read(text)
    inline = [node.tex for line in inline_lists(blocks) for node in line if isinstance(node, Math)]
    return inline + [f"displayed {block.tex}" for block in walk(blocks) if isinstance(block, Equation)]


@pytest.mark.parametrize("typed", TYPED)
def test_what_only_looks_like_markup(typed):
    assert lines(typed) == [typed] and not formulas(typed)


@given(st.lists(st.sampled_from(TYPED), min_size=2, max_size=6))
def test_marks_do_not_pair_up_across_paragraphs(paragraphs):
    text = "\n\n".join(paragraphs)
    assert lines(text) == paragraphs and not formulas(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the $n$th of $k$-fold, $2$, $2x$, $0.5$ and $1, 2$", ["n", "k", "2", "2x", "0.5", "1, 2"]),
        (r"R$^2$, L$_2$, 5$\times$3, n$<$p, MSE$=3$", ["^2", "_2", r"\times", "<", "=3"]),
        ("Lasso$L_1$正则，其中$损失=a+b$是$x$和$y$的函数", ["L_1", "损失=a+b", "x", "y"]),
        (
            r"$1 - rss / tss$, $2 n log n$, $5 \text{ per day}$",
            ["1 - rss / tss", "2 n log n", r"5 \text{ per day}"],
        ),
        (r"df$a与$x$，df$b ($y$) costs $5 or $\alpha$", ["x", "y", r"\alpha"]),
        (r"$ x = 1 $ and $y = \beta $", ["x = 1", r"y = \beta"]),
        (r"Loss: \[ L = \|y\|^2 \] is small", [r"displayed L = \|y\|^2"]),
        (r"As in \[1\], on \[0, 1\], \[see x\_1\] \(and so on\)", []),
        ("\\[\na \\\\[2pt] b\n\\]", ["displayed a \\\\[2pt] b"]),
        ("> $$\n> x\n> > 1\n> $$", ["displayed x\n > 1"]),
        ("$$\nx\n> 1\n$$", ["displayed x\n> 1"]),
        ("- > > \\[\n  > > x = 1\n  > > \\]", ["displayed x = 1"]),
        ("> ```math\n> x = 1\n> ```", ["displayed x = 1"]),
        ("so $$ y $$ and $$a+b$$", ["displayed y", "displayed a+b"]),
        ("$\\begin{matrix}\n1\n\\end{matrix}$", ["\\begin{matrix}\n1\n\\end{matrix}"]),
    ],
)
def test_what_is_plainly_maths(text, expected):
    assert formulas(text) == expected


@pytest.mark.parametrize("margin", ["> ", "  "])
@pytest.mark.parametrize("marks", [("$$", "$$"), ("\\[", "\\]"), ("```math", "```")])
def test_an_equation_stays_in_its_quotation_or_list(margin, marks):
    rest = [margin + line for line in (marks[0], "x = 1", marks[1], "After.")]
    (outer,) = read("\n".join([f"{margin.strip() or '-'} Before:", *rest]))
    _, before, equation, after = walk([outer])
    assert (text_of(before.inlines), equation.tex, text_of(after.inlines)) == ("Before:", "x = 1", "After.")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Seen %%private%% here%%too%%.", ["Seen here."]),
        ("结果%%待核对%%很好", ["结果很好"]),
        ("Good. %% check this %% Next. %% and this %%", ["Good. Next."]),
        ("One.\n\n%%\nprivate\n\nmore\n%%\n\nTwo.", ["One.", "Two."]),
        ("%% Load data\n\nText.\n\n%% Plot", ["%% Load data", "Text.", "%% Plot"]),
        ("---\ntitle: A\ntags:\n  - b\n---\nText.", ["Text."]),
        ("---\n标签: 实验\n---\nText.", ["Text."]),
        ("---\n\nFirst.\n\n---\nSecond.", ["First.", "Second."]),
        ("---\nResult: it works\n---\nText.", ["Result: it works", "Text."]),
        ("---\nnote: one\nand more.\n\n---\nText.", ["note: one and more.", "Text."]),
        ("A <!-- gone --> b.\n\n<!--\none\n\ntwo\n-->Mine.", ["A b.", "Mine."]),
        ("<!-- open\n\nKept.\n\n<!-- gone -->", ["<!-- open", "Kept."]),
        ("<!-- open\n\nThen a --> b.", ["<!-- open", "Then a --> b."]),
        ("`%%a%%` and `<!-- b -->`", ["%%a%% and <!-- b -->"]),
        (r"&lt;b&gt;x&lt;/b&gt; \<i>", ["<b>x</b> <i>"]),
        ("<p>One</p><p>Two</p><font color=red>Three", ["One", "Two", "Three"]),
    ],
)
def test_only_what_is_plainly_not_for_print_is_left_out(text, expected):
    assert lines(text) == expected


@pytest.mark.parametrize(
    ("text", "style", "expected"),
    [
        ("a<b>c but <b>this</b>", "bold", ["this"]),
        ("**a *b* c**, (**d**) and R2**很高**", "bold", ["a ", "b", " c", "d", "很高"]),
        ("共**3个**特征，得**0.5**分", "bold", ["3个", "0.5"]),
        ("见*Ridge*一文，很*重要*。*w* and (*b*)", "italic", ["Ridge", "重要", "w", "b"]),
        ('[a](https://b.org), [c](d.py), <a href="https://e.org">f</a> g', "link", ["a", "c", "f"]),
    ],
)
def test_what_is_plainly_a_style(text, style, expected):
    assert [node.text for node in read(text)[0].inlines if getattr(node, style)] == expected


@given(
    st.lists(st.sampled_from([*TYPED, "<b>$x$</b> %%a%% <!-- b -->", "![a](b c.png)", "{{ a }}"]), min_size=1)
)
def test_code_is_never_touched(code):
    text = "\n".join(code)
    assert read(f"```\n{text}\n```") == [Code(text)]


def test_answers_keep_the_numbers_typed():
    assert [(each.start, len(each.items)) for each in read("1. a\n3. b\n4. c")] == [(1, 1), (3, 2)]
    assert [(each.start, len(each.items)) for each in read("1. a\n1. b\n1. c")] == [(1, 3)]


def test_task_lists():
    (tasks,) = read("- [x] done\n- plain [ ] one\n- [ ] open")
    assert tasks.tasks == {0: True, 2: False}
    assert [item[0].inlines for item in tasks.items] == [
        [Text("done")],
        [Text("plain [ ] one")],
        [Text("open")],
    ]


def test_an_unclosed_formula_of_many_rows_is_text():
    assert lines("\\[ " + "a \\\\ " * 200) == ["[ " + ("a \\ " * 200).strip()]
