points:
  - id: lendwell-prices
    quote: Membership is £18 a year. Loans run for one week, and late returns are charged at £0.50 per day.
    url: https://lendwell.example/prices
    date: 2026-04-02
    speaker: Lendwell
    level: primary
  - id: lendwell-stock
    quote: We opened in 2019 with a single shelf. Today we lend 640 items.
    url: https://lendwell.example/about
    speaker: Lendwell
    level: primary
  - id: shedshare-prices
    quote: Our annual fee is £30, and you can keep each loan for 14 days.
    url: https://shedshare.example/join
    speaker: Shedshare
    level: primary
  - id: shedshare-savings
    quote: Members save up to £240 per year.
    url: https://shedshare.example/join
    speaker: Shedshare
    level: self_reported
  - id: survey
    quote: >-
      Of the 1,214 households surveyed, 64% own a drill. Most of these drills will never wear out a single bit.
    url: https://thriftmoor.example/idle-tools
    date: 2026-03-09
    speaker: Thriftmoor Institute
    level: third_party
    confirmed_by: editor
