"""Words that say nothing of a text's subject, without accents. One list serves both languages."""

_ENGLISH = """
a about above after again against all also am an and any are aren as at be because been before being below between both
but by can cannot could couldn d did didn do does doesn doing don down during each even ever every few for from further
get got had has hasn have haven having he her here hers herself him himself his how however i if in into is isn it its
itself just let like ll m many may me might more most much must my myself no nor not now of off on once one only or
other our ours ourselves out over own re s same shall she should so some still such t than that the their theirs them
themselves then there these they this those through to too under until up us ve very was wasn we well were weren what
when where whether which while who whom whose why will with within without won would wouldn yet you your yours yourself
"""
_SPANISH = """
a ademas ahi ahora al algo algun alguna algunas alguno algunos alli ante antes aquel aquella aquellas aquello aquellos
aqui asi aun aunque bajo bien cada casi como con contra cual cuales cualquier cuando cuanto de del desde despues donde
dos durante e el ella ellas ello ellos en entonces entre era eran eres es esa esas ese eso esos esta estaba estaban
estamos estan estar estas este esto estos estoy fue fuera fueron ha haber habia habian hace hacen hacer hacia han has
hasta hay he hemos la las le les lo los luego mas me mediante menos mi mientras mis misma mismas mismo mismos mucha
muchas mucho muchos muy nada ni no nos nosotros nuestra nuestras nuestro nuestros o os otra otras otro otros para pero
poco podemos por porque puede pueden puedes pues que quien quienes se sea sean segun ser sera si sido siempre siendo sin
sino sobre solo somos son soy su sus tal tambien tampoco tan tanto te tenemos tener tengo tenia ti tiene tienen tienes
toda todas todo todos tras tu tus u un una unas uno unos usted ustedes va vamos van vez y ya yo
"""

STOP_WORDS = frozenset((_ENGLISH + _SPANISH).split())
