"""The rules' safe fixes are right by themselves: here they are applied without the fixer's proof."""

import pytest
from oracle.constructs import VALUES, valid_page
from oracle.harm import harms, reading

from docpair.cache import Cache
from docpair.pages.page import Page
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.rules import load_rule, rule_groups
from docpair.rules.base import Context, scopes_of
from docpair.text.span import apply_edits

GUIDE, API = "api_guides/a.rst", "api/paddle/foo_cn.rst"
HEAD = ".. py:function:: paddle.foo(x)\n\n参数\n::::\n\n    "
NAMES = [name for name, group in rule_groups().items() if group in ("markup", "typography") or name == "param-format"]


@pytest.fixture
def faults(project):
    tree = Tree(project.root, Cache(None))

    def find(text, path=GUIDE):
        page, context = Page(path, text), Context(TreeView(tree), None, wants_edits=True)
        rules = [rule for rule in map(load_rule, NAMES) if rule.default and rule.scope in scopes_of(page)]
        return [(rule.name, fault) for rule in rules for fault in rule.check(page, context)]

    return find


@pytest.fixture
def fixed(faults):
    def fix(text, path=GUIDE, unsafe=False):
        for _ in range(50):
            edits = []
            fixes = [fault.fix for _, fault in faults(text, path) if fault.fix and (fault.fix.safe or unsafe)]
            doc = Page(path, text).doc
            for wanted in sorted(sorted(doc.keep_columns(fix.edits), key=lambda edit: edit.span) for fix in fixes):
                if not edits or wanted[0].span.start > edits[-1].span.end:
                    edits += wanted
            if not edits:
                return text
            text = apply_edits(text, edits)
        pytest.fail(f"the fixes do not settle: {text}")

    return fix


KEPT = {
    "a mark is a value": [
        "默认为 ,",
        "默认为,",
        "默认值是 ;",
        "分隔符为 :",
        "默认为 . 。",
        "默认为,。",
        "用 , 分隔，用 : 表示全部，以 . 开头。",
        "用,分隔各项。",
        "以;结尾。",
        "各项之间 , 隔开。",
        "通配符 ? 匹配一个字。",
        "用!取反。",
        "可选值有 , ; : 三种。",
        "占位符?会被替换。",
        "不能包含:字符。",
        "写作 a ? 甲 : 乙 即可。",
        "逗号（,）和分号（;）。",
        "用 ， 分隔。",
        "默认为 。",
        "默认为，，表示逗号。",
        "可以是 , 或 ; 之一。",
        "写成“,”即可。",
        "左括号 （ 和右括号 ) 都行。",
    ],
    "a mark is in a token": [
        "正则表达式 (?:中文) 不捕获。",
        "条件?真值:假值 是三元表达式。",
        "传入仓库:分支 这样的字符串。",
        "共 n! 种排列。",
        "已知 5!等于多少。",
        "共 (n-1)! 种。",
        "访问 对象.属性 即可。",
        "访问对象.属性即可。",
        "格式为 ip:端口。",
        "格式为主机:端口的字符串。",
        "请输入用户名:密码进行登录。",
        "时间是时:分:秒。",
        "空白写作 &nbsp;即可。",
        "写作&#160;即可。",
        "1.2. 当模式为常数时。",
        "前文。\n\n3.1.4. 安装",
        "一. 安装",
        "第二章. 安装",
        "见图 1.2. 其中有两条线。",
        "由 Baidu Inc. 开发。",
        "都在 paddle.nn. 下。",
        "用 .*?匹配。",
        "调用 println!宏。",
        "加上!important 即可。",
        "表头为 姓名,年龄,性别 三列。",
        "很好:)",
        "可写 :smile: 表情。",
        "调用 对象.方法(参数) 即可。",
        "匹配(是|否)两种。",
        "（如 a) 和 b) 两项）",
    ],
    "a value or a name": [
        '默认值为 "第1层"。',
        "默认值为 '第1层'。",
        "点击“保存为PDF”按钮。",
        '输出 "你好， 世界"。',
        "输出 '你好,世界'。",
        "打开 数据集1.txt。",
        "打开数据集1.txt。",
        "存入输出v2.csv。",
        "存入 训练log.txt 中。",
        "另存为训练log.txt。",
        "加载 模型best.pdparams 即可。",
        "打开数据集(副本).txt。",
        "词条位于 wiki/张量积#用Python计算。",
        "位于 ./模型1/权重 中。",
        "位于 /home/用户1/数据a。",
        "位于 C:\\\\数据1\\\\图a 中。",
        "位于 s3://桶1/键a 中。",
        "位于 data/训练集1 中。",
        "名为 第1层 的参数。",
        "写成 %Y年%m月%d日。",
        "写成 yyyy年MM月dd日。",
        "传入 name=层1。",
        "换成<文件名1>即可。",
        "换成{名字a}即可。",
        "变量是第1层_权重。",
        "位于 ${HOME}/数据1 下。",
        "位于 %APPDATA%/桌面1 下。",
        "默认值为 u'第1层'。",
        "默认值为＂第1层＂。",
    ],
    "unmarked code": [
        "SELECT 姓名,年龄",
        "语句是 select 姓名,年龄 from 表1 where 年龄>3。",
        "运行 UPDATE 用户表 SET 状态=1,备注=空。",
        "运行 python train.py --name 实验1 --tags 甲,乙",
        "执行 git commit -m 修复bug 提交。",
        "运行 echo 你好,世界",
        "$ ls 图片a",
        "调用 Linear(输入a,输出b) 创建。",
        "写成 x[索引i] 即可。",
        "写成 d = {键a: 值b} 即可。",
        "令 a=甲,b=乙。",
        "访问 cfg.学习率lr 即可。",
        "元组 (猫a, 狗b) 表示标签。",
        "执行命令：run 任务a,任务b",
        "HTML 是 <b>加粗a</b>。",
        "注释是 # 第1步,初始化",
        "if 条件a: 执行",
        "lambda 甲,乙: 甲+乙",
        "import 模块a",
        "YAML 中写 名称: 飞桨",
        "dtype 字符串写作 float32,int64。",
    ],
    "a list of values": [
        "例如：猫,狗,鸟。",
        "类别为猫,狗。",
        "停用词有的,了,是,在。",
        "可选值：红;绿;蓝。",
        "如苹果,香蕉,橘子等。",
        "列依次为用户编号,商品编号,购买时间。",
        "每行为 甲，，乙。",
    ],
    "a name or a message without quotes": [
        "命名为实验1",
        "字段名为用户ID。",
        "name 默认为 fc层。",
        "模型名称为 resnet中文版。",
        "键名是 layer1权重。",
        "名字叫小明2号。",
        "命名为报告(最终版)。",
        "取值为类别A或类别B。",
        "默认值：未命名1。",
        "运行 vim 笔记1 打开。",
        "参见《数据集A》。",
        "点击【导出CSV】按钮。",
        "报错信息为：找不到GPU,请检查驱动!",
        "控制台输出：训练完成!",
        "打印 你好!",
        "字符串 a和b 的长度是 3。",
        "日期写作 2024年1月1日。",
        '默认值为 "第1\n层a"。',
        "默认值为“第1\n层a”。",
    ],
    "a comma is not in a list": [
        "默认为 float32，float16 仅在 GPU 上支持。",
        "支持 float32、float64，float16、bfloat16 仅在 GPU 上支持。",
        "输入为 int32，int64 会被截断。",
        "通常用 float32，float16 的精度较低。",
        "支持 ``float32``，``float16`` 类型仅用于推理。",
        "返回 (int32, float32) 的元组。",
        "返回（int32，float32）。",
        "返回 (Tensor, float32, int64)。",
        "返回 (paddle.int32, paddle.float32)。",
        '传入 "float32,float64" 即可。',
        "支持 int8，int16，int32 则不行。",
        "若 x 为 float64，float32 的 Tensor 会被提升。",
        "支持 float32、float64，int32 等类型会被转换。",
        "返回元组 int32, float32。",
        "返回（形状，int32，float32）。",
    ],
    "valid markup": [
        "The _`dynamic graph` mode. See `dynamic graph`_.\n\n中文。",
        "见 [#注1]_ 和 [文献1]_ 。\n\n.. [#注1] 脚注。\n.. [文献1] 引文。",
        "如何安装?\n=========\n\n见 `如何安装?`_ 。",
        "使用GPU\n=======\n\n见 使用GPU_ 。",
        "使用GPU\n=======\n\n见 `这里 <使用GPU_>`_ 。",
        "使用GPU\n=======\n\n见 :ref:`使用GPU` 。",
        "安装(可选项目)吧\n====================\n\n.. tab:: 甲\n\n    见 `安装(可选项目)吧`_ 。",
        "见 飞桨API_ 的说明。\n\n.. _飞桨API: https://example.com/a",
        "见 |徽标|_ 。\n\n.. |徽标| image:: a.png\n.. _徽标: a.html",
        ".. csv-table::\n    :delim: ;\n\n    加法;两数相加",
        ".. csv-table::\n    :delim: ，\n\n    加法,减法，运算",
        "示例::\n\n> 中文a,b",
        "学习率 : 浮点数\n    定义。",
        "等价于 *Shuffle(seed =* **seed** *, size =* **size** *)* 的写法。",
        "见 `vector<int>`_ 。\n\n.. _vector<int>: https://example.com",
        "见 `中文`:code: 即可。",
        ".. role:: 红1\n\n见 :红1:`文字` 。",
        "上文\n\n::::::\n\n下文。",
        ".. note::\n    :name: 注意1\n\n    正文。",
    ],
    "the spacing hook is kept off a line": [
        ".. dochooks: skip-next-line\n这是A股。",
        "- 甲。\n\n.. dochooks: skip-next-line\n- 这是A股。",
    ],
    "markup that lacks its end": [
        "这是 **important 的一步。",
        "见 Python_ 的说明。",
        "提示符是 ``>>> `` 即可。",
        "以**开头，以**结尾。",
        "类型：class：`Foo` 的实例。",
    ],
}


@pytest.mark.parametrize("text", [pytest.param(text, id=kind) for kind, texts in KEPT.items() for text in texts])
def test_no_safe_fix_changes(fixed, text):
    assert fixed(text + "\n") == text + "\n"


@pytest.mark.parametrize(
    "text",
    [
        "在末尾加上;可以隐藏输出。",
        "读到;时停止解析。",
        "最后一个,的后面是空格。",
        "名称中含有.则会报错。",
        "支持的符号有 , . ; : 四种。",
        "把 , 替换成 ; 即可。",
        "把,换掉。",
        "也可以传入;或别的。",
        "末尾的.会被去掉。",
        "开头的!表示排除。",
        "输入?查看帮助。",
        "按:进入命令模式。",
        "在函数名后面加?查看文档。",
        "类型 int? 表示可空。",
        "地址为 localhost:端口号。",
        "映射 主机端口:容器端口。",
        "切片中的 : 表示全部。",
        "可选 , 或 ;",
        "用 \\*\\*文字\\*\\* 表示加粗。",
    ],
)
def test_a_mark_that_its_clause_speaks_of_is_no_finding(faults, text):
    assert faults(text + "\n") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("可以省略,时间更短.", "可以省略，时间更短。"),
        ("注意:这里不同.", "注意：这里不同。"),
        ("默认值:None", "默认值：None"),
        ("有两路分支:一路是给屏幕供电的", "有两路分支：一路是给屏幕供电的"),
        ("这不是推荐的行为.", "这不是推荐的行为。"),
        ("可以使用,但是很慢!真的吗?", "可以使用，但是很慢！真的吗？"),
        ("默认为 0.5. 越大越好", "默认为 0.5。越大越好"),
        ("见 ``x`` , 它是输入", "见 ``x``，它是输入"),
        ("例如:猫,狗,鸟", "例如：猫,狗,鸟"),
        ("首先,读取数据,然后训练。", "首先，读取数据，然后训练。"),
        ("默认为空,不做处理。", "默认为空，不做处理。"),
        ("结果为大于0的数,共3个。", "结果为大于 0 的数，共 3 个。"),
        ("名称为None时自动生成。", "名称为 None 时自动生成。"),
        ("标签是一个Tensor。", "标签是一个 Tensor。"),
        ("当 axis = 0 时,沿第1维计算。", "当 axis = 0 时，沿第 1 维计算。"),
        ("通过 cd 命令进入目录,再运行。", "通过 cd 命令进入目录，再运行。"),
        ("使用Scheme(还有Haskell等)", "使用 Scheme(还有 Haskell 等)"),
        ("修改config.py文件", "修改 config.py 文件"),
        ("保存到result.txt中", "保存到 result.txt 中"),
        ("打开数据集1.txt文件", "打开数据集1.txt 文件"),
        ("在/usr/bin目录下", "在/usr/bin 目录下"),
        ("使用get/set方法", "使用 get/set 方法"),
        ("输入/输出Tensor", "输入/输出 Tensor"),
        (
            "他说：“先安装Python，再安装别的，最后运行一下看看结果。”",
            "他说：“先安装 Python，再安装别的，最后运行一下看看结果。”",
        ),
        ("支持 float32, float64 的 Tensor。", "支持 float32、float64 的 Tensor。"),
        ("支持 int32，int64，默认为 int64。", "支持 int32、int64，默认为 int64。"),
        ("**mbox_conf(Variable）** 是结果", "**mbox_conf(Variable)** 是结果"),
        ("1. 甲\n2. 乙\n下文。", "1. 甲\n2. 乙\n\n下文。"),
        ("- 甲\n另一组：\n- 乙", "- 甲\n\n另一组：\n\n- 乙"),
        ("（1) 第一步", "（1）第一步"),
        ("水是 H:sub:`2`O。", "水是 H\\ :sub:`2`\\ O。"),
        ("这是 *重点*的内容", "这是 *重点* 的内容"),
        ("可选 ``a``|``b``|``c`` 之一", "可选 ``a`` | ``b`` | ``c`` 之一"),
        ("形状是 [N, *] 和 [*, C]。", "形状是 [N, \\*] 和 [\\*, C]。"),
        ("见 飞桨API_, 好。\n\n.. _飞桨API: a.html", "见 飞桨API_，好。\n\n.. _飞桨API: a.html"),
    ],
)
def test_plain_faults_are_still_fixed(fixed, text, expected):
    assert fixed(text + "\n") == expected + "\n"


@pytest.mark.parametrize(
    "rest",
    [
        "-inf 表示无下界。",
        "-1 表示自动。",
        "-x 方向。",
        "-(n+1) 到 n。",
        "-``eps`` 到 0。",
        "-.5 到 0。",
        "--flag 的值。",
        "-π 到 π。",
        "-> 下界。",
    ],
)
def test_a_minus_sign_is_not_taken_for_the_dash(faults, fixed, rest):
    text = f"{HEAD}- **x** (float) {rest}\n"

    assert "param-format" in dict(faults(text, API))
    assert fixed(text, API, unsafe=True) == text


def test_no_dash_goes_before_a_bracket_too_many(fixed):
    text = f"{HEAD}- **x** (Tensor|list)) - 输入。\n"

    assert fixed(text, API, unsafe=True) == text


@pytest.mark.parametrize("rest", ["输入。", "Tensor 类型。"])
def test_a_dash_that_touches_its_description_gets_a_space(fixed, rest):
    assert fixed(f"{HEAD}- **x** (float) -{rest}\n", API) == f"{HEAD}- **x** (float) - {rest}\n"


@pytest.mark.parametrize("value", ['"第1层"', 'f"第1层"', '"""第1层"""', "数据集1.txt", "./模型1/权重a"])
def test_a_value_that_the_spacing_hook_would_alter_is_made_a_literal_with_consent(faults, fixed, value):
    text = f"默认值为 {value}。\n"

    [(rule, fault)] = faults(text)

    assert (rule, fault.span.of(text)) == ("missing-space", value)
    assert "literal" in fault.en
    assert fixed(text, unsafe=True) == f"默认值为 ``{value}``。\n"


def test_a_number_after_a_plain_noun_gets_its_space(fixed):
    assert fixed("示例1：沿着维度0，补零1。\n") == "示例 1：沿着维度 0，补零 1。\n"


@pytest.mark.parametrize("batch", range(3))
def test_valid_pages_with_every_construct_keep_all_that_they_have(faults, fixed, batch):
    for seed in range(batch * 33, batch * 33 + 33):
        text = valid_page(seed)
        result = fixed(text)
        before, after = reading(text), reading(result)

        assert not before.warnings, text
        assert [rule for rule, _ in faults(text) if rule_groups()[rule] == "markup"] == [], text
        assert result != text
        assert harms(before, after) == [], text
        assert (after.blocks, after.things.total()) == (before.blocks, before.things.total()), text
        assert [result.count(value) for value in VALUES] == [text.count(value) for value in VALUES], text


@pytest.mark.parametrize(
    ("text", "harmed"),
    [
        ("**a(b）**", "**a(b) **"),
        ("见 *a* 和", "见 \\*a\\* 和"),
        ("见 _`a` 和", "见 _ `a` 和"),
        ("见 [#注1]_\n\n.. [#注1] 文", "见 [#注 1]_\n\n.. [#注 1] 文"),
        ("见 a_\n\n.. _a: b.html", "见 a\\_\n\n.. _a: b.html"),
        ("甲 : 乙\n    文", "甲：乙\n    文"),
        ("例::\n\n> 中a", "例::\n\n> 中 a"),
        (".. csv-table::\n    :delim: ;\n\n    甲;乙", ".. csv-table::\n    :delim: ;\n\n    甲；乙"),
        ("（1) 甲", "(1) 甲"),
        ('"第1层"', '"第 1 层"'),
        ("(float) -inf", "(float) - inf"),
        ("1.2. 当", "1.2。当"),
    ],
)
def test_the_oracle_sees(text, harmed):
    assert harms(reading(text), reading(harmed))


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("以 https:// 开头。", "malformed-link"),
        ("可以是 ftp://、别的。", "malformed-link"),
        ("见 `主页 <https://example.org/a.html。>`_ 。", "malformed-link"),
        (".. _主页: https://example.org/a.html#b .", "malformed-link"),
        (".. _home: https://example.org\n.. _主页: home", "malformed-link"),
        ("见 `这里 <安装>`_ 。\n\n安装\n====", "malformed-link"),
        (".._intro:\n\n小节\n----", "malformed-link"),
        (".. intro-1:\n\n.. figure:: a.png", "malformed-link"),
        ("这是\\*\\*要点\\*\\*的内容。", "escaped-markup"),
        ("传入 \\`\\`x\\`\\` 即可。", "escaped-markup"),
        ("见：doc：`a` 一页。", "malformed-role"),
        ("见：py：func：`len` 函数。", "malformed-role"),
        ("见 :download：`a.zip` 文件。", "malformed-role"),
        ("见：term:`张量` 一条。", "malformed-role"),
        ("用 |P|训练。\n\n.. |P| replace:: 飞桨", "glued-markup"),
        ("用|飞桨v2| 训练。\n\n.. |飞桨v2| replace:: 飞桨", "glued-markup"),
        ("如前所述[1]_。\n\n.. [1] 脚注。", "glued-markup"),
        ("取 |x|的均值。", "undefined-substitution"),
        ("**见 :ref:`a` 一节**", "nested-markup"),
        ("*见 `主页 <https://example.org>`_ 一页*", "nested-markup"),
        ("**不要用 ``目录a`` 了**", "nested-markup"),
        ("**见 `x` 一项**", "nested-markup"),
    ],
)
def test_a_slip_that_docutils_may_pass_is_one_finding(faults, text, rule):
    assert [name for name, _ in faults(text + "\n")] == [rule]
