name: Ford
rows: 3
columns: 6
ridge: A1
heavy_woods: C6
rivers:
  - name: Brook
    hexsides: [A3-A4, A4-B3, B3-B4, B4-C3, C3-C4]
  - name: Ditch
    hexsides: [A1-A2]
