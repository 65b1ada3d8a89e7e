"""The rules of the media gate."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule


def _technical(name: str, *, summary: Text, why: Text, message: Text, fix: Text) -> Rule:
    choice = Text(
        " List it in `media.enforce` to make it block, or in `media.ignore` to turn it off.",
        " Ponla en `media.enforce` para que bloquee, o en `media.ignore` para desactivarla.",
    )
    return Rule(name, "media", "advice", summary, Text(why.en + choice.en, why.es + choice.es), message, fix)


VISUAL_GAP = Rule(
    "visual-gap",
    "media",
    "block",
    summary=Text("Too long without a new visual", "Demasiado tiempo sin un visual nuevo"),
    why=Text(
        "The stretch runs from the end of one new visual to the start of the next, the video's head and tail "
        "included. A camera that was seen before, captions and a repeated card are not new. Detection is an estimate: "
        "the manifest's `novelty` replaces it. The checklist sets the limit, and the profile says whether it applies.",
        "El tramo va del final de un visual nuevo al inicio del siguiente, e incluye el principio y el final del "
        "vídeo. Una cámara ya vista, los subtítulos y un cartel repetido no son nuevos. La detección es una "
        "estimación: `novelty`, en el manifiesto, la sustituye. La lista fija el límite, y el perfil si se aplica.",
    ),
    message=Text(
        "No new visual for {seconds} s, from {start} to {end} ({source}). The limit is {limit} s.",
        "Sin visual nuevo durante {seconds} s, de {start} a {end} ({source}). El límite es {limit} s.",
    ),
    fix=Text(
        "Add a new visual in that stretch. If one is there already, list the new visuals under `novelty`.",
        "Añade un visual nuevo en ese tramo. Si ya hay uno, anota los visuales nuevos en `novelty`.",
    ),
)

MEASUREMENT_LIMIT = Rule(
    "measurement-limit",
    "media",
    "block",
    summary=Text("A measurement breaks the checklist's limit", "Una medición incumple el límite de la lista"),
    why=Text(
        "The checklist limits a number, such as the second of the hook, and the profile requires that point. The "
        "number comes from the manifest's `marks` or from the video. `audit.waive` hands the point to a person.",
        "La lista limita un número, como el segundo del gancho, y el perfil exige ese punto. El número sale de "
        "`marks`, en el manifiesto, o del vídeo. `audit.waive` deja el punto en manos de una persona.",
    ),
    message=Text(
        "`{name}` is {value} ({source}), and {point} needs {limit}.",
        "`{name}` es {value} ({source}), y {point} pide {limit}.",
    ),
    fix=Text(
        "Edit the video until `{name}` is {limit}, and update the manifest.",
        "Edita el vídeo hasta que `{name}` sea {limit}, y actualiza el manifiesto.",
    ),
)

TIME_PAST_END = Rule(
    "time-past-end",
    "media",
    "review",
    summary=Text("A verified time lies past the video's end", "Un tiempo verificado cae después del final del vídeo"),
    why=Text(
        "`novelty` and `marks` are taken on a person's word. A time that the video does not reach is a slip, or shows "
        "that they were verified on another cut.",
        "`novelty` y `marks` se aceptan por la palabra de una persona. Un tiempo al que el vídeo no llega es un "
        "error, o indica que se verificaron sobre otro montaje.",
    ),
    message=Text(
        "The manifest gives {time}, but the video ends at {duration}.",
        "El manifiesto indica {time}, pero el vídeo termina en {duration}.",
    ),
    fix=Text("Verify the times again on this cut.", "Verifica de nuevo los tiempos sobre este montaje."),
)

RECORD_OUTDATED = Rule(
    "record-outdated",
    "media",
    "advice",
    summary=Text("The measurement record needs writing again", "Hay que volver a escribir el registro de la medición"),
    why=Text(
        "A machine that lacks the video, such as CI, has only the record to go by. The record of another cut with the "
        "same file name blocks a commit, because only this machine can tell the two apart.",
        "Una máquina que no tiene el vídeo, como la de CI, solo cuenta con el registro. El de otro montaje con el "
        "mismo nombre de archivo bloquea el commit, porque solo esta máquina puede distinguirlos.",
    ),
    message=Text("`{record}` {problem}.", "`{record}` {problem}."),
    fix=Text(
        "Run `content-audit measure {piece}` and commit the record.",
        "Ejecuta `content-audit measure {piece}` y guarda el registro en git.",
    ),
)

VIDEO_ASPECT = _technical(
    "video-aspect",
    summary=Text("The video's shape does not suit its platform", "El formato del vídeo no es el de su plataforma"),
    why=Text(
        "A player pads or crops any other shape. `media.target` and `media.aspects` say which are expected.",
        "El reproductor rellena o recorta cualquier otro. `media.target` y `media.aspects` dicen cuáles se esperan.",
    ),
    message=Text("The video is {size}, which is not {aspects}.", "El vídeo mide {size}, que no es {aspects}."),
    fix=Text("Export it in that shape, or set `media.target`.", "Expórtalo en ese formato, o cambia `media.target`."),
)

VIDEO_RESOLUTION = _technical(
    "video-resolution",
    summary=Text("The video's resolution is low", "La resolución del vídeo es baja"),
    why=Text(
        "This is often a preview exported in place of the master. `media.min_resolution` sets the limit.",
        "Suele ser una vista previa exportada en lugar del máster. `media.min_resolution` fija el límite.",
    ),
    message=Text(
        "The video is {size}; its shorter side is under {least}.",
        "El vídeo mide {size}; su lado menor no llega a {least}.",
    ),
    fix=Text("Export it at full resolution.", "Expórtalo a resolución completa."),
)

VIDEO_TOO_LONG = _technical(
    "video-too-long",
    summary=Text("The video is too long for its platform", "El vídeo es demasiado largo para su plataforma"),
    why=Text(
        "A Short lasts three minutes at most. `media.max_duration_s` sets another limit.",
        "Un Short dura tres minutos como mucho. `media.max_duration_s` fija otro límite.",
    ),
    message=Text(
        "The video lasts {duration}. The limit is {limit}.", "El vídeo dura {duration}. El límite es {limit}."
    ),
    fix=Text("Shorten it, or set `media.target`.", "Acórtalo, o cambia `media.target`."),
)

VIDEO_DAMAGED = _technical(
    "video-damaged",
    summary=Text("Parts of the video do not decode cleanly", "Hay partes del vídeo que no se decodifican bien"),
    why=Text(
        "The file has its whole length, but a viewer may meet broken frames or clicks.",
        "El archivo tiene toda su duración, pero puede mostrar fotogramas rotos o dar chasquidos.",
    ),
    message=Text("Errors while decoding the video: {count}.", "Errores al decodificar el vídeo: {count}."),
    fix=Text("Export or copy it again.", "Expórtalo o cópialo de nuevo."),
)

NO_PICTURE = _technical(
    "no-picture",
    summary=Text("The video has no picture", "El vídeo no tiene imagen"),
    why=Text(
        "The profile is a video's, and the file holds only sound. All of it counts as one stretch with no new visual.",
        "El perfil es de vídeo, y el archivo solo tiene sonido. Todo él cuenta como un tramo sin visual nuevo.",
    ),
    message=Text("The file has no video track.", "El archivo no tiene pista de vídeo."),
    fix=Text("Export it with its picture.", "Expórtalo con su imagen."),
)

NO_AUDIO = _technical(
    "no-audio",
    summary=Text("The video has no sound", "El vídeo no tiene sonido"),
    why=Text("A muted track is an easy slip in an export.", "Es fácil exportar con una pista silenciada."),
    message=Text(
        "The audio track is missing, or silent throughout.", "Falta la pista de audio, o está toda en silencio."
    ),
    fix=Text("Export it with its sound.", "Expórtalo con su sonido."),
)

LOUDNESS = _technical(
    "loudness",
    summary=Text("The sound is too quiet or too loud", "El sonido está demasiado bajo o demasiado alto"),
    why=Text(
        "Integrated loudness, by EBU R 128, against `media.loudness_lufs` and `media.loudness_tolerance_lu`.",
        "Sonoridad integrada, según EBU R 128, frente a `media.loudness_lufs` y `media.loudness_tolerance_lu`.",
    ),
    message=Text(
        "The loudness is {loudness} LUFS. The target is {target} ± {tolerance}.",
        "La sonoridad es de {loudness} LUFS. El objetivo es {target} ± {tolerance}.",
    ),
    fix=Text("Change the level by {change} dB.", "Cambia el nivel en {change} dB."),
)

TRUE_PEAK = _technical(
    "true-peak",
    summary=Text("The sound peaks too high", "El sonido tiene picos demasiado altos"),
    why=Text(
        "Peaks near full scale clip when a platform encodes them again. `media.max_true_peak_dbtp` sets the limit.",
        "Los picos muy altos saturan al recodificar. `media.max_true_peak_dbtp` fija el límite.",
    ),
    message=Text(
        "The true peak is {peak} dBTP. The limit is {limit}.", "El pico real es de {peak} dBTP. El límite es {limit}."
    ),
    fix=Text("Set a true-peak limiter to {limit} dBTP.", "Pon un limitador de pico real a {limit} dBTP."),
)

LONG_SILENCE = _technical(
    "long-silence",
    summary=Text("A long silence", "Un silencio largo"),
    why=Text(
        "Every channel stays under -50 dB for longer than `media.max_silence_s`.",
        "Todos los canales quedan por debajo de -50 dB durante más de `media.max_silence_s`.",
    ),
    message=Text("Silence for {seconds} s, from {start} to {end}.", "Silencio de {seconds} s, de {start} a {end}."),
    fix=Text("Cut the pause, or restore the sound.", "Corta la pausa, o recupera el sonido."),
)

BLACK_PICTURE = _technical(
    "black-picture",
    summary=Text("The picture is black", "La imagen está en negro"),
    why=Text(
        "Black for longer than `media.max_black_s` is usually a hole in the timeline.",
        "Un negro de más de `media.max_black_s` suele ser un hueco en la línea de tiempo.",
    ),
    message=Text(
        "Black for {seconds} s, from {start} to {end}.", "Imagen en negro durante {seconds} s, de {start} a {end}."
    ),
    fix=Text("Close the hole, or restore the clip.", "Cierra el hueco, o recupera el clip."),
)

FROZEN_PICTURE = _technical(
    "frozen-picture",
    summary=Text("The picture is frozen", "La imagen está congelada"),
    why=Text(
        "A moving shot stops for longer than `media.max_frozen_s`. A card or a slide counts only after ten seconds.",
        "Un plano se detiene durante más de `media.max_frozen_s`. Un cartel solo cuenta a partir de diez segundos.",
    ),
    message=Text(
        "Frozen for {seconds} s, from {start} to {end}.", "Imagen congelada durante {seconds} s, de {start} a {end}."
    ),
    fix=Text(
        "Watch that stretch, and export again if it is a fault.", "Mira ese tramo, y exporta de nuevo si es un fallo."
    ),
)

CUE_ORDER = _technical(
    "cue-order",
    summary=Text("A cue is out of order", "Un subtítulo está fuera de orden"),
    why=Text("Players skip such a cue, or refuse the file.", "Los reproductores lo omiten, o rechazan el archivo."),
    message=Text(
        "The cue at {time} ends before it starts, or starts before the one above it.",
        "El subtítulo de {time} termina antes de empezar, o empieza antes que el anterior.",
    ),
    fix=Text("Correct its times, or move it to its place.", "Corrige sus tiempos, o llévalo a su sitio."),
)

CUE_OVERLAP = _technical(
    "cue-overlap",
    summary=Text("Two cues overlap", "Dos subtítulos se solapan"),
    why=Text(
        "They would be shown on top of each other. Cues of different speakers, and rolling captions, may overlap.",
        "Se verían uno encima del otro. Los de hablantes distintos y los automáticos continuos pueden solaparse.",
    ),
    message=Text(
        "The cue at {time} overlaps the one above it by {seconds} s.",
        "El subtítulo de {time} se solapa {seconds} s con el anterior.",
    ),
    fix=Text("End the earlier cue before this one starts.", "Termina el anterior antes de que empiece este."),
)

CUE_TOO_FAST = _technical(
    "cue-too-fast",
    summary=Text("A cue is too fast to read", "Un subtítulo pasa demasiado rápido"),
    why=Text(
        "`media.max_reading_speed` sets the characters a second. Whisper's JSON and rolling captions are exempt.",
        "`media.max_reading_speed` fija los caracteres por segundo. No se aplica al JSON de Whisper ni a los "
        "subtítulos automáticos continuos.",
    ),
    message=Text(
        "The cue at {time} shows {length} characters for {seconds} s. The limit is {limit} a second.",
        "El subtítulo de {time} muestra {length} caracteres durante {seconds} s. El límite es {limit} por segundo.",
    ),
    fix=Text("Show it for longer, or shorten it.", "Muéstralo más tiempo, o acórtalo."),
)

TRANSCRIPT_FIT = _technical(
    "transcript-fit",
    summary=Text("The transcript does not fit the video", "La transcripción no encaja con el vídeo"),
    why=Text(
        "The other gates read the transcript in place of the sound, so it must be of this cut, and of all of it.",
        "Los demás controles leen la transcripción en lugar del sonido: debe ser de este montaje, y estar completa.",
    ),
    message=Text(
        "The transcript does not fit the video: {problem}.", "La transcripción no encaja con el vídeo: {problem}."
    ),
    fix=Text("Export the transcript again from the final cut.", "Exporta de nuevo la transcripción del montaje final."),
)

THUMBNAIL_UNREADABLE = Rule(
    "thumbnail-unreadable",
    "media",
    "block",
    summary=Text("The thumbnail is not a picture", "La miniatura no es una imagen"),
    why=Text(
        "The file is there, but it is damaged, cut short, over 60 megapixels or no picture at all.",
        "El archivo existe, pero está dañado o truncado, supera los 60 megapíxeles o no es una imagen.",
    ),
    message=Text("`{path}` cannot be opened as a picture.", "`{path}` no se puede abrir como imagen."),
    fix=Text("Export it again as JPEG or PNG.", "Expórtala de nuevo como JPEG o PNG."),
)

THUMBNAIL_FORMAT = _technical(
    "thumbnail-format",
    summary=Text("The thumbnail is neither JPEG nor PNG", "La miniatura no es JPEG ni PNG"),
    why=Text("YouTube's API takes only those two.", "La API de YouTube solo admite esos dos formatos."),
    message=Text("The thumbnail is {format}.", "La miniatura es {format}."),
    fix=Text("Export it as JPEG or PNG.", "Expórtala como JPEG o PNG."),
)

THUMBNAIL_SIZE = _technical(
    "thumbnail-size",
    summary=Text("The thumbnail is small", "La miniatura es pequeña"),
    why=Text(
        "YouTube asks for a width of 640 pixels or more. `media.min_thumbnail_width` sets the limit.",
        "YouTube pide 640 píxeles de ancho o más. `media.min_thumbnail_width` fija el límite.",
    ),
    message=Text(
        "The thumbnail is {size}; its width is under {least}.", "La miniatura mide {size}; su ancho no llega a {least}."
    ),
    fix=Text("Export it larger.", "Expórtala más grande."),
)

THUMBNAIL_ASPECT = _technical(
    "thumbnail-aspect",
    summary=Text(
        "The thumbnail's shape does not suit its platform", "El formato de la miniatura no es el de su plataforma"
    ),
    why=Text(
        "Any other shape than that of `media.target` is padded or cropped.",
        "Cualquier formato que no sea el de `media.target` se rellena o se recorta.",
    ),
    message=Text("The thumbnail is {size}, which is not {aspects}.", "La miniatura mide {size}, que no es {aspects}."),
    fix=Text("Crop it to that shape.", "Recórtala a ese formato."),
)

THUMBNAIL_WEIGHT = _technical(
    "thumbnail-weight",
    summary=Text("The thumbnail's file is heavy", "El archivo de la miniatura pesa mucho"),
    why=Text(
        "YouTube takes 2 MB from a phone, and more from a desktop. `media.max_thumbnail_mb` sets the limit.",
        "YouTube admite 2 MB desde el móvil, y más desde el ordenador. `media.max_thumbnail_mb` fija el límite.",
    ),
    message=Text(
        "The thumbnail weighs {weight} MB. The limit is {limit} MB.",
        "La miniatura pesa {weight} MB. El límite es {limit} MB.",
    ),
    fix=Text("Save it as JPEG, or at a lower quality.", "Guárdala como JPEG, o con menos calidad."),
)

THUMBNAIL_COPY = _technical(
    "thumbnail-copy",
    summary=Text("The thumbnail is a near copy of a published one", "La miniatura es casi igual a una publicada"),
    why=Text(
        "Viewers take it for a video that they have seen. A translation may share its original's thumbnail.",
        "El público la toma por un vídeo que ya vio. Una traducción puede compartir la miniatura de su original.",
    ),
    message=Text(
        "The thumbnail is a near copy of `{thumbnail}`, of {piece}.",
        "La miniatura es casi igual a `{thumbnail}`, de {piece}.",
    ),
    fix=Text("Give it a picture or a headline of its own.", "Dale una imagen o un titular propios."),
)
