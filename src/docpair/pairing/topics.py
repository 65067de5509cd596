"""Terms that name one API among its siblings: a pattern for the Chinese, and one for the English."""

POOLINGS = {"平均池化": "(?:average|avg)[ _]?pool", "最大值?池化": "max(?:imum)?[ _]?pool"}
DISTRIBUTIONS = {
    "均匀分布": "uniform",
    "(?:正态|高斯)分布": "(?:normal|gaussian)",
    "伯努利分布": "bernoulli",
    "泊松分布": "poisson",
    "指数分布": "exponential",
    "几何分布": "geometric",
    "拉普拉斯分布": "laplace",
    "柯西分布": "cauchy",
    "二项分布": "binomial",
    "类别分布": "categorical",
    "耿贝尔分布": "gumbel",
    "狄利克雷分布": "dirichlet",
}
CODERS = {"编码器": "encoder", "解码器": "decoder"}
# A page that has one of these while its docstring never does is on another API. Nearly any text may have occasion
# to name the normal or the uniform distribution.
TELLING = {
    **{zh: en for zh, en in DISTRIBUTIONS.items() if "正态" not in zh and "均匀" not in zh},
    "平均池化": "average|avg",
    "最大值?池化": "max",
    "中位数": "median|quantile",
    "分位数": "quantile|median",
    "众数": "mode",
    "余弦": "cos",
    "正弦": "sin",
    "正切": "tan",
    "双曲": "hyperbol|sinh|cosh|tanh",
    "异或": "xor",
    "最大公约数": "gcd",
    "最小公倍数": "lcm",
    "向上取整": "ceil|round",
    "向下取整": "floor|round|ceil_mode",
    "傅里叶": "ft|fourier",
    "亮度": "bright",
    "对比度": "contrast",
    "饱和度": "saturat",
}
# Terms that a translation may mistake for each other. Chinese ones are plain words, with bars between synonyms.
# Input and output, maximum and minimum, or source and target stand side by side too often in right texts.
OPPOSITES = (
    {"顺时针": r"(?<!counter.)(?<!counter)(?<!anti.)(?<!anti)clockwise", "逆时针": "(?:counter|anti).?clockwise"},
    {"上三角": "upper.triang", "下三角": "lower.triang"},
    {"从小到大": "ascending|increasing|smallest", "从大到小": "descending|decreasing|largest"},
    {"上界|上限": "upper|max", "下界|下限": r"lower|\bmin"},
    {"行数": r"\brows?\b", "列数": r"\bcol(?:umn)?s?\b"},
    {"高度": "height", "宽度": "width"},
    {"水平": "horizontal", "垂直|竖直": "vertical"},
    {"实部": "real (?:part|value)", "虚部": r"\bimag(?:inary)?\b"},
    {"分子": "numerator", "分母": "denominator"},
    {"前置": r"\bpre(?:[_\s-]|pend)", "后置": r"\bpost[_\s-]"},
    {"默认的权重": "default weight", "默认的偏置": "default bias"},
    {"是否用|是否使用|是否包含": "use|using|includ", "是否忽略|是否排除": "whether to (?:exclude|ignore)"},
    {"上采样": "up.?sampl", "下采样": "down.?sampl"},
    {"正无穷": r"positive inf|\+inf", "负无穷": "negative inf|-inf"},
    {"整数类型": r"\bu?int", "浮点类型|浮点数类型": "float"},
)
