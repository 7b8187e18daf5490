platoons:
  rifle: {name: Rifle Platoon, elements: {hq: 1, squad: 3}}
  mortars: {name: Mortars, elements: {spotter: 1}}
  heavy-mortars: {name: Heavy Mortars, elements: {spotter: 1}, serves: formation}
  battery: {name: Battery, elements: {spotter: 1, gun: 2, truck: 2}}
companies:
  foot: {kind: infantry, headquarters: {hq: 1}, platoons: {rifle: 2}}
  sappers: {kind: infantry, engineers: true, platoons: {rifle: 1}}
  artillery: {kind: artillery, platoons: {battery: 2}}
