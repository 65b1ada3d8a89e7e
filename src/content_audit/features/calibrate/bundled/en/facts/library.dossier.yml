points:
  - {id: a, level: primary, speaker: Millbrook tool library, quote: "In our first year we lent 4,200 tools. Nothing went out more often than the drills."}
  - {id: b, level: primary, speaker: Millbrook tool library, quote: "Some of the members who answered our survey said that they had avoided buying a tool."}
  - {id: c, level: third_party, speaker: The council's review, quote: "Bulky waste fell during the library's first year. We cannot say how much of this, if any, is due to the library."}
  - {id: d, level: third_party, speaker: The council's review, quote: "We recommend that Saturday opening continue. The council will consider paying for a second branch."}
  - {id: e, level: primary, speaker: Millbrook tool library, quote: "Nearly all tools were returned by their due date, and our volunteers mended those that came back damaged in our own workshop."}
  - {id: f, level: self_reported, speaker: The software's maker, quote: "Our lending software shortens the time spent at the desk, and volunteers find it easy to learn."}
