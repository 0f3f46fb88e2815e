"""The slips that children make in spelling, likeliest first.

Each is a pattern and what is written in its place. A seed must keep its sheet, so none may change.
"""

import re

Slips = list[tuple[re.Pattern[str], str]]


def _slips(table: str) -> Slips:
    """Read entries like `ph>f`. In a pattern, V is any vowel and C any consonant."""
    table = table.replace("V", "[aeiouy]").replace("C", "[b-df-hj-np-tv-xz]")
    entries = (entry.rpartition(">") for entry in table.split())
    return [(re.compile(pattern), written) for pattern, _, written in entries]


_ACCENTS = "[éèê]>e [áàâ]>a [íî]>i [óôö]>o [úûü]>u ñ>n ç>c é>è "
# Words that are not spelt as they sound, and that no rule gets wrong as children do.
_TRICKY = r"""
    (?<=bec)au>ua (?<=bec)ause>os (?<=fr)ie(?=nd)>e (?<=\bs)ai(?=d\b)>e (?<=\bs)ai(?=d\b)>ia
    (?<=p)eo(?=ple)>e (?<=p)eo(?=ple)>ee (?<=sep)a(?=r)>e (?<=defin)i(?=te)>a (?<=\bth)ey\b>ay
    (?<=feb)r(?=u)> (?<=lib)rar>r (?<=su)r(?=pri)> (?<=we)dnes>ns (?<=we)dne>den (?<=\bi)s(?=l)>
    (?<=ans)w> (?<=gover)n(?=m)> (?<=enviro)n> (?<=\bs)ays\b>ez (?<=\bs)ays\b>ais
    (?<=[cwh]ou)l(?=d(n't)?\b)> (?<=[cwh])oul(?=d(n't)?\b)>u (?<=[cwh])oul(?=d(n't)?\b)>ool
    (?<=\bd)oes>us (?<=\bd)oes>uz \bone\b>wun \bone\b>wone \bonce>wunce (?<=\bon)ce>se
    (?<=\bt)wo\b>wu (?<=\bt)wo\b>woo \bwho\b>hoo \bwho\b>whoo (?<=\bw)as\b>oz (?<=\bw)as\b>os
    \ba(?=ny)>e (?<=\bm)a(?=ny)>e (?<=ag)ai(?=n)>e (?<=\bb)u(?=s[yi])>i (?<=\bbus)i(?=n)>
    (?<=\bb)ui(?=l)>i (?<=b)eau>u (?<=b)eau>eu (?<=\bpr)e(?=tt)>i \bsu(?=re|gar)>shu
    (?<=\bmin)ute>it (?<=\bw)o(?=man)>u (?<=\bw)o(?=men)>i (?<=\bth)eir>ier (?<=\bth)e[ri][er]\b>er
    (?<=\bw)ere\b>er (?<=\bw)ere\b>ur (?<=\bwh)ere\b>air (?<=\by)ou\b>oo (?<=\bh)ear(?=t)>ar
    (?<=[nrt])(?<!hr|or)ough(?!t)>uff (?<=en)ough>uf (?<=thr)ough>oo (?<=th)ough\b>ow
    (?<=\bc)ough>off (?<=\bl)augh>arf (?<=\bl)augh>af [ao]ugh(?=t)>or (?<=[ao]u)gh(?=t)>
    (?<=\bh)eigh>igh eigh>ay (?<=int)e(?=rest)> (?<=diff)e(?=r)> (?<=\bev)e(?=ry)> (?<=choc)o>
    (?<=veg)e(?=t)> (?<=\bfam)i(?=l)> (?<=fav)ou?(?=rite)> (?<=ne)c(?=ess)>cc (?<=\br)h>
    (?<=\bf)o(?=rty)>ou (?<=tr|rg)u(?=ly|ment)>ue (?<=\bnin)(?=th)>e (?<=twel)f> (?<=\bt)ue(?=s)>eu
    (?<=\b[ds])oe>ow (?<=\bth)e\b>er (?<=\bth)e\b>u (?<=\bo)f\b>v (?<=\bs)ch(?=oo)>c
    (?<=\bfo)r(?=w)> (?<=\bof)t(?=en)> (?<=\bthe)re(?=f)>r (?<=for)e\b> eight\b>aight
    (?<=\bgr|\bbr|\bst)ea(?=[tk]\b)>ai (?<=\bh)ear(?=d)>ur (?<=\bp)u(?=sh)>oo
    (?<=\bcl)othes>oths
"""
_RULES = r"""
    (?<=C)ie(?=C\w|[fvklc])>ei (?<=\w)ei(?=C)>ie n't>nt n't>'nt '> (?<=\w\w)ful\b>full
    (?<=\bunti)l>ll (?<=\ba)l(?=[wmrst][aoeh])>ll (?<=\wC)ies\b>ys (?<=\wC)ied\b>yed
    (?<=\w\wC)i(?=ly|ness|est|ful|er\b)>y (?<=\w\w)ely\b>ly ally\b>aly \bkn>n \bwr>r \bgn>n
    (?<=m)[bn]\b> (?<=i)g(?=n\b)> (?<=s)t(?=le\b|en\b|m)> (?<=[ou]u)b(?=t)> \bwh(?=[aeiy])>w
    \bh(?=our|onest|ono)> (?<=s)c(?=[ei])> (?<=\bs)ch>k (?<=\bg)u(?=[aei])>
    \bch(?=r|or|em|arac|ao)>c (?<=[tw])al(?=k)>or (?<=[hc])al(?=[fm])>ar ph>f
    (?<=V)([b-df-hj-np-tv-z])\1(?=\w)>\1 ight>ite (?<=i)ght>gt tch>ch dge>ge (?<=[^s])tion>shun
    (?<=\w)tion>sion ssion>tion (?<=[^s])sion>tion cian>tion cious>shus [ct]ial>shal ture>cher
    (?<=\w\w\w)ous\b>us (?<=\w\w\w)able\b>ible (?<=\w\w)ible\b>able
    (?<=\w\w\w)e(?=nce\b|nt\b)(?<!me)>a (?<=\w\w\w)a(?=nce\b|nt\b)>e (?<=\w\w\w)ary\b>ery
    (?<=\w\w\w)[eo]ry\b>ary (?<=VC)le\b>el (?<=CC)le\b>el (?<=\w\wC)[ae]l\b>le (?<=VC)[ao]r\b>er
    (?<=CC)[ao]r\b>er (?<=\w\w\w)our\b>er (?<=[^aeiou][aiou][kvtdcs])(?=ing\b)>e (?<=\w[pkhs])ed\b>t
    (?<=\w\w[lnmyrg])ed\b>d (?<![sxc])c(?=[eiy])>s (?<=[^gd])g(?=e\b|es\b)>j \bg(?=ia|en|ym|ira)>j
    ck>k (?<=C)ea(?=d\b|dy|th|lth|vy|sure|nt|vi)>e (?<=C)ear(?=[lnct]|d\b)>er \bear(?=[lnt])>er
    (?<=C)ea(?=[^r\W])>ee ee(?=\w)>ea (?<=C)ai([lnmdt])\b>a\1e (?<=C)oa([tdlkpm])\b>o\1e
    \b(C+)a([kmtdnlpv])e\b>\1ai\2 (?<=C)o([kptlm])e\b(?<![cs]ome)>oa\1 \b(C+)ite\b>\1ight
    a(?=nge)>ai oor\b>or oor\b>oar ui(?=t\b|ce)>oo ou(?=p)>oo (?<=[mr])o(?=ve\b)>oo (?<=C)ete\b>eet
    ere\b>eer (?<=[flpbr])a(?=st\b|th|nt\b)>ar \ba(?=ft)>ar (?<=C)i(?=[nl]d\b)>y
    o(?=ld|st\b|th\b)>oa o(?=ld|nly)>ow (?<=\w\ww)ard>erd (?<=\bC)o\b>oe (?<=\bC)o\b>ou
    (?<=\bC)y\b>igh (?<=\bC)y\b>iy (?<=\bC)e\b>ea (?<=\bC)e\b>ey (?<=\bC)e\b>ie
    (?<=C)i([kmdnvp])e\b>ie\1 (?<=\w)n(?=gth)> (?<=\bw)or(?=[dklmst])>er
    (?<=w)a(?=nt|s[hp]|tch|n\b|t\b)>o (?<=\bw)a(?=ter)>or (?<=C)[iu]r(?=C|\b)(?!r)>er
    (?<=C)er(?=C)(?!r)>ur (?<=[mrcsl])o(?=ther|n[etd][yha]|me\b|ve\b)>u \bo(?=ther)>u
    ou(?=ng|ble|ple|sin|ch\b|ntry)>u ou(?=[nt]|se|d)>ow ow(?=[nl]|er)>ou oi>oy oy>oi (?<=C)aw>or
    au(?=C)(?!gh)>or (?<=\w\w)ew\b>oo (?<=C)ue\b>oo (?<=\w)oo(?=[kd])>u (?<=\w\w\w)ow\b>o
    (?<=C)y(?=C)>i (?<=\w)ay\b>ai (?<=\w\wC)ey\b>y (?<=\w)([lsfz])\1\b>\1 (?<=[vs])e\b>
    (?<=[^aeiou][aeiou])([lmnprtdb])(?=[aeiouy]\w|y\b)>\1\1 (?<=\b[aeo])([lmnprtdfb])(?=V)>\1\1
    (?<=\w\wC)y\b>ey (?<=VC)[eo](?=n\b|t\b)>i (?<=VC)a(?=C)>e (?<=VC)i(?=C)(?!ng)>e
    (?<=VC)e(?=C\w)>i (?<=VC)o(?=C)>e (?<=\w\wC)er\b>a (?<=\b[bdr])e(?=CV)>i \bw(?=[aeiu])>wh qu>kw
    (?<=V)x>cks \bc(?=[aoulr])>k \bk>c (?<=[nlrs])k\b>ck (?<=VC)e\b> (?<=V)s(?=e\b|\b)>z oo(?!r)>u
    (?<=\w)th\b>f \bth(?=[ri])>f (?<=V)n(?=[dtk])> (?<=[^aeiou][aeiou])([bdglmnpt])\b>\1\1
    (?<=\w)ing\b>in (?<=\w\wC)e(?=[nr]\b|st\b)>u (?<=VC)(?<![wx])(?<!\w{6})\b>e
    (?<=CC)(?<!\w{6})\b>e
"""
# Mostly the sounds that a first language lacks, and spellings that come from English.
_SWAHILI = r"""
    ng'>ng ng'>n'g ng'>gn' dh>z dh>th th>s th>dh gh>g kh>h r>l l>r (V)\1>\1 ng(?=V)>ng' \bh(?=V)>
    (?<=V)h(?=V)> \b(?=[aeiu])>h sh>s ch>sh z>dh (?<=\w)s(?=V)>th ny>ni \b[mn](?=[bdgjz])(?!g')>
    (?<=V)[mn](?=[bdgjz])> \bm(?=[tkcsfplnj])>mu (?<=C)w>u (?<=[ie])(?=[aou])>y (?<=[uo])(?=[aei])>w
    (?<=a)(?=[aiu])>h (?<=V)[wy](?=V)> \bs(?=V)>sh z>s v>f b>p (?<!n)g(?!h)>k j>ch d(?!h)>t p>b f>v
    k(?!h)>g t(?!h)>d k(?=[aou])>c (?<=C)([aeiou])(?=CV\b)>\1\1 (?<=C)i\b>e (?<=C)u\b>o \bnn>in
    \b(?=u)>w aa\b>ah
"""
# For a word that nothing above suits, in any alphabet.
_ANY = r"""
    (?<=\w)(V)(V)>\2\1 (?<=\w)(\w)(\w)>\2\1
    (?<=\w)\w(?=\w)> (?<=\w)(\w)>\1\1 (\w)(\w)>\2\1
"""

ENGLISH = _slips(_ACCENTS + _TRICKY + _RULES + _ANY)
SWAHILI = _slips(_SWAHILI + _ANY)
