blue:
  table: foot
  formations:
    - name: First Regiment
      experience: veteran
      commands:
        first:
          name: First Battalion
          bonuses: {morale: 2}
          units:
            a:
              label: A
              name: Company A
              hex: B2
              pool: {mortars: 1}
              attached: {heavy-mortars: 1}
            b: {label: B, name: Company B, hex: C2, strength: 50, experience: elite}
        second:
          name: Second Battalion
          arrives: 1 dawn
          entry: west-road
          units:
            c: {label: C, name: Company C}
            d: {label: D, name: Company D, table: sappers, arrives: 31 night}
red:
  commands:
    guns:
      name: Red Artillery
      units:
        e: {label: E, name: Battery Group, table: artillery, hex: B5}
