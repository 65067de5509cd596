"""The commands that MathJax knows."""

from functools import cache

# Structure, fonts, Greek letters and the usual signs. The rest are looked up in docutils, which is slow to import.
_COMMON = frozenset(
    """
    Big Bigg Biggl Biggm Biggr Bigl Bigm Bigr Delta Gamma Huge LARGE Lambda Large Omega Phi Pr Psi Rightarrow Sigma
    Theta Upsilon Vert Xi alpha approx arccos arcsin arctan arg array ast atop bar begin beta bf big bigg biggl biggm
    biggr bigl bigm bigr binom bm bmod bold boldsymbol boxed brace brack cal cap cases cdot cdots cfrac chi choose
    circ color cos cosh cot coth cr csc cup dbinom ddots deg delta det dfrac dim displaylines displaystyle div dot
    dots dotsb dotsc dotsi dotsm dotso ell emph end enspace epsilon eqalign eqref equiv eta exists exp fbox
    footnotesize forall frac frak gamma gcd ge genfrac geq geqslant gets gg gt hat hbox hdashline hfill hline hom
    hphantom href hskip hspace huge iff impliedby implies in inf infty int intercal iota it kappa ker kern lVert
    label lambda land langle large lbrace lbrack lceil ldots le left leftarrow leq leqslant lfloor lg lim liminf
    limits limsup ll llap ln log lor lt lvert mathbb mathbf mathbin mathcal mathclose mathfrak mathit mathop mathopen
    mathord mathrel mathring mathrm mathscr mathsf mathstrut mathtt matrix max mbox mid middle min mit mkern mod
    mskip mspace mu nabla ne neg negthinspace neq newline nolimits nonumber normalsize not notag notin nu odot omega
    operatorname oplus otimes over overbrace overleftarrow overline overrightarrow overset partial phantom phi pi pm
    pmatrix pmb pmod pod prime prod propto psi qquad quad rVert rangle rbrace rbrack rceil ref rfloor rho right
    rightarrow rlap rm rule rvert scr scriptscriptstyle scriptsize scriptstyle sec sf sideset sigma sim sin sinh
    small smash space sqrt stackrel star strut subset subseteq substack sum sup tag tan tanh tau tbinom text textbf
    textcolor textit textnormal textrm textsf textstyle texttt tfrac theta thinspace tilde times tiny to top tt
    underbrace underline underset unicode upsilon varepsilon varphi vartheta vdots vec vee vert vphantom wedge
    widehat widetilde xi xleftarrow xrightarrow zeta
    """.split()
)


def is_tex_command(name: str) -> bool:
    return name in _COMMON or name in _signs()


@cache
def _signs() -> frozenset[str]:
    from docutils.utils.math import tex2unichar

    tables = [table for table in vars(tex2unichar).values() if isinstance(table, dict)]
    return frozenset(name for table in tables for name in table)
