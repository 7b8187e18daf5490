name: Our valley
rows: 4
columns: 5
credit: "Drawn for the tests.\nIt has two lines."
heavy_woods: A1 A2 B1 D4
ridge: D4 D5
places:
  - {name: Schönberg, hex: B2, size: village}
  - {name: Mill & Co, hex: B2, size: hamlet}
roads:
  - {name: Valley road, main: true, hexes: B1 B2 B3 B4}
rivers:
  - {name: Our, bars_supply: true, hexsides: [A2-B3, B2-B3, B2-C3]}
bridges:
  - {hexside: B2-B3, name: Schönberg bridge, carries_supply: true, standing: false}
