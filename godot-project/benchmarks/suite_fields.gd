extends BenchSuite
## Fields, ranges and questions of reach.

const CROWD := 10_000
const ROUNDS := 5
const EDITS := 40
const RING_RADIUS := 40
## All tracks meet near the centre, so cells nearer than this do not count.
const HUB_RADIUS := 10


func bench_whole() -> void:
	heading("A whole 512x512 field, against a search for a sealed goal")
	var even: Array[float] = []
	var costly: Array[float] = []
	for diagonals: bool in [true, false]:
		var directions := "%d directions, " % (8 if diagonals else 4)
		even.append(_race_flood(directions + "rooms, one cost", maker.rooms(32), diagonals, 20))
		for share: float in [0.0, 0.1]:
			var map := maker.scattered(share)
			var label := directions + "%d%% walls, " % (100 * share)
			even.append(_race_flood(label + "one cost", map, diagonals, 20))
			map = maker.with_costs(map, maker.random.randf_range.bind(1.0, 4.0))
			costly.append(_race_flood(label + "costs 1 to 4", map, diagonals, 7))
	chart("A whole field on one cost, the worst case", [even.min()], [20])
	chart("A whole field with costs, the worst case", [costly.min()], [7])


func bench_directions() -> void:
	heading("Directions for 10,000 positions, against adding a vector to each", "GDScript")
	for side: int in [128, 512]:
		var map := maker.scattered(0.05, side)
		var grid := _open_center(map).to_grid(true)
		var field := grid.create_field([_center(map)])
		var positions := PackedVector2Array()
		for _unit in CROWD:
			positions.append(Vector2(maker.random.randf(), maker.random.randf()) * side)
		var move := func() -> void:
			for index in CROWD:
				positions[index] += Vector2(0.01, 0.01)
		var steer := func() -> void: field.get_directions(positions)
		var moving := time(move, 1, ROUNDS)
		compare("%dx%d, the first call on a new field" % [side, side], time(steer), moving)
		compare("%dx%d, later calls" % [side, side], time(steer, 1, 4 * ROUNDS), moving, 1.0)
		var after_edits: Array[float] = []
		for cell in maker.cells_to_flip(map, EDITS):
			grid.set_solid(cell, not grid.is_solid(cell))
			after_edits.append(time(steer))
		var label := "%dx%d, the first call after an edit, " % [side, side]
		compare(label + "median", percentile(after_edits, 50), moving, 1.0)
		compare(label + "longest", after_edits.max(), moving)


func bench_range() -> void:
	heading("find_range on 4096x4096, against the same on 128x128", "128x128")
	for max_cost: float in [4.0, 16.0, 60.0]:
		var times: Array[float] = []
		for side: int in [4096, 128]:
			var grid := PathGrid.create(Rect2i(0, 0, side, side))
			var find := func() -> void:
				for _call in 100:
					grid.find_range(Vector2i(63, 63), max_cost)
			times.append(time(find, 100, ROUNDS))
		compare("max_cost %d" % max_cost, times[0], times[1], 0.5)


func bench_reachable() -> void:
	heading("is_reachable on 1024x1024 with 30% walls, against 64x64", "64x64")
	var times: Array[float] = []
	for side: int in [1024, 64]:
		var map := maker.scattered(0.3, side)
		maker.add_queries(map, 5000)
		var grid := map.to_grid(true)
		var ask := func() -> void:
			for index in map.starts.size():
				if not grid.is_reachable(map.starts[index], map.goals[index]):
					verify(false, "no way from %s to %s" % [map.starts[index], map.goals[index]])
		times.append(time(ask, map.starts.size()))
		times.append(time(ask, map.starts.size(), ROUNDS))
	compare("the first 5,000 calls after an edit", times[0], times[2])
	compare("later calls", times[1], times[3], 0.5)


func bench_would_block() -> void:
	heading("would_block for a spawn ring on 256x256, against a search for each spawn")
	for share: float in [0.0, 0.05, 0.2]:
		var map := _open_center(maker.scattered(share, 256))
		var goals: Array[Vector2i] = [_center(map)]
		var grid := map.to_grid(true)
		var ring := LineTools.get_ring_cells(goals[0], 120)
		var spawns := ring.filter(grid.is_reachable.bind(goals[0]))
		var astar := map.to_astar(true)
		var search := func() -> void:
			for spawn: Vector2i in spawns:
				astar.get_id_path(spawn, goals[0])
		var hover := func() -> void:
			for _call in 200:
				var cell := maker.any_cell(map)
				grid.would_block([cell], spawns, goals)
		var seal := func() -> void:
			var walls := LineTools.get_ring_cells(goals[0], 1)
			verify(grid.would_block(walls, spawns, goals), "walls round the goal must block")
		var theirs := time(search)
		compare("%d%% walls, a tower anywhere" % (100 * share), time(hover, 200), theirs, 500.0)
		compare("%d%% walls, the goal sealed" % (100 * share), time(seal, 1, ROUNDS), theirs, 500.0)


func bench_ring() -> void:
	for diagonals: bool in [false, true]:
		heading("A field's busiest cell, 5%% walls, %d directions" % (8 if diagonals else 4))
		var tracers := {
			"get_route": _route_cells, "get_next_cell": _step_cells, "get_direction": _walk_cells
		}
		var maps_made := range(5).map(func(_index: int) -> BenchMap: return _ring_map())
		for label: String in tracers:
			var totals := Vector2i.ZERO
			for map: BenchMap in maps_made:
				var field := map.to_grid(diagonals).create_field([_center(map)])
				var astar := map.to_astar(diagonals)
				totals.x += _busiest(map, tracers[label].bind(field))
				totals.y += _busiest(map, astar.get_id_path.bind(_center(map)))
			var target := 4.0 / 3.0 if diagonals else 2.0
			compare(label + ", mean of 5 maps", totals.x / 5.0, totals.y / 5.0, target, "units")


func _race_flood(label: String, source: BenchMap, diagonals: bool, target: float) -> float:
	var map := _open_center(source.copy())
	map.fill(Rect2i(0, 0, 2, 2), 0.0)
	map.fill(Rect2i(0, 0, 1, 1), 1.0)
	var grid := map.to_grid(diagonals)
	var astar := map.to_astar(diagonals)
	var center := _center(map)
	var flood := func() -> void: verify(astar.get_id_path(center, Vector2i.ZERO).is_empty(), label)
	var create := func() -> void: verify(grid.create_field([center]).get_cost(center) == 0.0, label)
	return compare(label, time(create, 1000, ROUNDS), time(flood, 1000, 2), target, "ms")


func _center(map: BenchMap) -> Vector2i:
	return map.region().get_center()


func _open_center(map: BenchMap) -> BenchMap:
	map.fill(Rect2i(_center(map), Vector2i.ONE).grow(2), 1.0)
	return map


func _ring_map() -> BenchMap:
	return _open_center(maker.scattered(0.05, 2 * RING_RADIUS + 21))


func _busiest(map: BenchMap, cells_from: Callable) -> int:
	var traffic := {}
	for spawn in LineTools.get_ring_cells(_center(map), RING_RADIUS):
		if map.cost_of(spawn) > 0.0:
			for cell: Vector2i in cells_from.call(spawn):
				if cell.distance_to(_center(map)) >= HUB_RADIUS:
					traffic[cell] = traffic.get(cell, 0) + 1
	return traffic.values().max()


func _route_cells(spawn: Vector2i, field: PathField) -> Array[Vector2i]:
	return field.get_route(spawn).get_cells()


func _step_cells(spawn: Vector2i, field: PathField) -> Array[Vector2i]:
	var cells: Array[Vector2i] = [spawn]
	while field.get_next_cell(cells[-1]) != cells[-1]:
		cells.append(field.get_next_cell(cells[-1]))
	return cells


func _walk_cells(spawn: Vector2i, field: PathField) -> Array:
	var cells := {}
	var position := Vector2(spawn) + Vector2(0.5, 0.5)
	while field.get_direction(position):
		cells[Vector2i(position)] = true
		position += field.get_direction(position) / 4.0
	return cells.keys()
