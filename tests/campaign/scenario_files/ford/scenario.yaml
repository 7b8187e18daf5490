format: 1
name: The Ford
description: Blue holds a brook.
sides:
  blue: {name: Blues, corps: Blue Corps, home: west, markers: [A3, C3], intercepts: true}
  red:
    name: Reds
    corps: Red Corps
    home: east
    markers: [A4, C4]
    extra_shells: {percent: 50, until: 1 dawn}
calendar:
  1944-12-31: {ground: mud, dusk: fog, night: rain}
  1945-01-01: {ground: snow, dawn: thick fog, day: clear, dusk: snow}
last_turn: 1 day
objectives:
  - {name: The ford, hex: B3, holder: blue, value: 2}
entries:
  west-road: B1
fronts:
  1 day: {news: The flank gives way., markers: {red: [A2, C4]}, entries: {west-road: C1}}
air:
  1 day: {blue: {fighter_bombers: 2}}
replacements:
  1 dusk: {red: 3}
halts:
  - {side: blue, turn: 31 dusk, reason: Surprise}
restrictions:
  - side: blue
    name: The First
    until: 1 dawn
    leave: {31 night: 25}
    zones:
      - commands: [first]
        limit: over the brook
        area:
          - {bank: {river: Brook, at: B2}}
rules:
  supply: {cross_country: 4, ammunition: {half: 40}}
awards: {winning: 30}
