hq: {name: HQ, role: hq, men: 4, points: 10}
squad: {name: Squad, role: squad, men: 9, points: 30}
gun: {name: Gun, role: gun, men: 5, points: 20}
truck: {name: Truck, role: vehicle, men: 1, points: 3, seats: 10, tows: 1}
spotter: {name: Spotter, role: spotter, men: 2, points: 40, caliber: 81, range: 3, shells: 200}
