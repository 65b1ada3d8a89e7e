"""One story in each language, told several ways, for the duplicate guard. All of it is model-written."""

BREAD = """\
Our sourdough starter nearly died last winter because the kitchen dropped to twelve degrees every night. The jar
smelled of vinegar and a grey liquid pooled on the surface. I kept feeding it white flour twice a day, which only
diluted the yeast that was left.

A retired baker at the market told me to switch to wholegrain rye and to feed it less often. Rye carries more minerals
and more wild yeast than roller-milled wheat. She also suggested warm water, around thirty degrees, measured with a
thermometer and not with a finger.

The real cure was a picnic cooler with a hot water bottle inside. The cooler holds a steady temperature for about nine
hours. I marked the level on the jar with a rubber band and waited until the starter doubled before feeding it again.
On the fourth morning it had climbed to the lid.

The first loaf after the rescue was dense, with a pale crust and a gummy crumb. The second loaf rose properly because
I let the dough ferment three hours longer. Cold dough needs patience more than it needs extra starter. Now I keep a
spoonful dried on baking paper in the cupboard, as insurance against the next cold snap.
"""

BREAD_SENTENCE_BY_SENTENCE = """\
Last winter the kitchen would drop to twelve degrees at night, and the sourdough starter almost died. Grey liquid sat
on its surface and there was a smell of vinegar in the jar. Twice a day I fed it with white flour, diluting what yeast
was left.

At the market, a baker who had retired told me that I should feed it less often and switch over to rye, the wholegrain
kind. There are more minerals and wild yeast in rye than in wheat that is roller-milled. Her other suggestion was
water warmed to thirty degrees, using a thermometer to measure it rather than a finger.

What really cured it was a hot water bottle placed inside a picnic cooler. For nine hours or so, the temperature in
that cooler holds steady. With a rubber band marking the jar's level, I waited for the starter to double and only then
fed it. It climbed right up to the lid by the fourth morning.

After that rescue, my first loaf had a gummy, dense crumb and its crust was pale. I gave the dough of the second loaf
three more hours to ferment, and it rose as it properly should. Patience is what a cold dough needs, not extra
starter. As insurance for the next cold snap, a dried spoonful now lives in the cupboard on baking paper.
"""

BREAD_SAME_VOCABULARY = """\
Is your sourdough sulking? Look at the kitchen first. Winter nights are brutal: mine reached twelve degrees. Vinegar
is the warning smell. Grey liquid is another. White flour will not help, however often you pour it into the jar.

Try rye instead. Wholegrain is best, thanks to its minerals. Wild yeast comes along for free. That tip came from a
baker, now retired, whom I met at the market. Buy a thermometer too. Fingers lie, and thirty degrees is what you want
the water to be.

Then build a warm nest. A picnic cooler will do. Drop in a hot bottle. Expect nine steady hours. A rubber band shows
when the starter has doubled, and only then is feeding due. Mine touched the lid by morning four.

Do not judge the rescue by one loaf. Dense? Gummy? Pale crust? Your dough was cold, so let it ferment longer. Patience
mends the crumb. Finally, take out insurance: baking paper, one spoonful, dried and left in a cupboard.
"""

BREAD_FRESH_WORDS = """\
When the weather turned freezing, the culture I use to leaven bread almost gave up. Our house gets very chilly after
dark, and the poor thing went sour and sluggish. My instinct was to give it more and more to eat, which made matters
worse.

An old professional I know recommended a darker, less refined grain and fewer meals, since that sort of cereal is
richer in nutrients and microbes. She insisted that I mix it with something lukewarm and check the heat with an
instrument.

What saved it in the end was an insulated box with a source of warmth, which stays cosy all night long. I tracked its
growth on the side of the container and refreshed it only once it had grown to twice its size. Within days it was
overflowing.

My initial bake came out heavy and underdone. The next was fine, once I allowed a much longer rise. These days I store
a dehydrated sample as a backup, in case another frost comes.
"""

BREAD_ANOTHER_STORY = """\
Shaping is where most of my loaves went wrong. A slack ball of dough spreads on the peel, whatever the starter has
done. I now fold the edges to the middle, turn it over and drag it across a bare counter until the skin is taut.

Then it rests in a basket lined with linen and dusted with rice flour, which does not stick. Scoring comes last: one
quick cut with a razor, held almost flat, so that a flap lifts in the oven. A cast iron pot traps the steam for the
first twenty minutes. After that the lid comes off and the crust takes its colour.

My neighbour bakes in tins and laughs at all this ceremony. Her sandwiches are square and her children prefer them. We
swap a loaf on Sundays, and each of us secretly thinks that the other got the better deal.
"""

HUERTO = """\
El verano pasado los tomates del huerto se pudrieron por la base antes de madurar. Pensé que era un hongo y gasté dos
semanas rociando cobre sin ningún resultado. Las manchas negras seguían apareciendo en los frutos más grandes.

Una vecina agrónoma me explicó que la causa era la falta de calcio provocada por un riego irregular. La planta solo
transporta el calcio cuando el agua sube de forma constante desde las raíces. Yo regaba mucho los domingos y dejaba
secar la tierra el resto de la semana.

Instalé un goteo con un programador barato que abre el grifo diez minutos cada madrugada. Cubrí los bancales con una
capa gruesa de paja para conservar la humedad. También arranqué los frutos dañados para que la mata no gastara
fuerzas.

A los veinte días los racimos nuevos salieron limpios. La cosecha de septiembre llenó cuarenta botes de conserva. Este
año he puesto el goteo antes de trasplantar los semilleros.
"""

HUERTO_FRASE_A_FRASE = """\
Antes de que maduraran, los tomates de mi huerto se pudrieron por su base el pasado verano. Durante dos semanas rocié
cobre sin resultado, pensando en un hongo. En los frutos grandes no dejaban de aparecer manchas de color negro.

La causa, según me explicó una agrónoma vecina mía, estaba en el riego irregular, que provoca falta de calcio. Si el
agua no sube constantemente desde la raíz, el calcio no se transporta por la planta. Los domingos regaba de más, y la
tierra se secaba durante el resto de la semana.

Cada madrugada, un programador barato abre ahora diez minutos el grifo del goteo que instalé. La humedad se conserva
gracias a la paja, en capa gruesa, que cubre los bancales. Para que no gaste fuerzas la mata, los frutos dañados los
arranqué.

Salieron limpios los nuevos racimos, pasados veinte días. Cuarenta botes de conserva se llenaron con lo cosechado en
septiembre. El goteo, este año, está puesto desde antes del trasplante de los semilleros.
"""


def piece(body, title="Untitled", front=""):
    return f"---\ntitle: {title}\n{front}---\n\n{body}\n"
