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
    "向下取整": "floor|round",
    "傅里叶": "ft|fourier",
    "亮度": "bright",
    "对比度": "contrast",
    "饱和度": "saturat",
}
