extends BenchSuite
## Each option beside AStarGrid2D on an equivalent map, and goals that cannot be reached.

const TARGET := 40.0
const MAX_COST := 256.0
const LINK_COST := 10.0

const LARGE_SIDE := 1024
const GOAL := Vector2i(700, 600)
const NEARBY: Array[Vector2i] = [Vector2i(688, 595), Vector2i(709, 611), Vector2i(704, 586)]
const FAR: Array[Vector2i] = [Vector2i(20, 30), Vector2i(1000, 90), Vector2i(60, 990)]


func bench_units() -> void:
	heading("Options, 8 directions, geometric mean of the maps")
	_race_maps("no option", OptionRace.new)
	_race_maps("allow_partial, to a wall anywhere", _partial)
	_race_maps("max_cost %d (the engine: no limit)" % MAX_COST, _limited)
	_race_maps("agent_size 2", _large_agent, TARGET)
	_race_maps("terrain_costs, 4% in blobs at 3 times the cost", _terrain.bind(3.0))
	_race_maps("terrain_costs, 4% in blobs forbidden", _terrain.bind(0.0))
	_race_maps("solid_cost 5", _sapper)
	_race_maps("50 blocked_cells", _blocked_cells, TARGET)
	_race_maps("ignore_blocked_start and ignore_blocked_goal", _blocked_ends)


func bench_edges() -> void:
	heading("Edges and diagonal modes, geometric mean of the maps")
	_race_maps("5 cells fenced in (the engine: 5 walls)", _fences, TARGET)
	_race_maps("4 links (the engine: none)", _links, TARGET)
	var modes := {
		"DIAGONAL_MODE_ALWAYS": PathGrid.DIAGONAL_MODE_ALWAYS,
		"DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE": PathGrid.DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE,
	}
	for label: String in modes:
		_race_maps(label, _diagonals.bind(modes[label]), TARGET)


func bench_shapes() -> void:
	heading("Shapes, against the engine's plain route, geometric mean of the maps")
	_race_maps("SHAPE_FEWEST_TURNS", _fewest_turns)
	_race_maps("find_route and smooth_route", _smoothed)


func bench_closed_goal() -> void:
	heading("A goal that cannot be reached, 1024x1024 with 5% walls")
	var plain := maker.scattered(0.05, LARGE_SIDE)
	for cell: Vector2i in NEARBY + FAR + [GOAL]:
		plain.fill(Rect2i(cell, Vector2i.ONE).grow(3), 1.0)
	var costly := maker.with_costs(plain, maker.random.randf_range.bind(1.0, 4.0))
	for source: BenchMap in [plain, costly]:
		for room: int in [0, 2]:
			var contest := OptionRace.new(_walled_goal(source, room))
			var kind := "sealed in a 5x5 room" if room else "solid"
			var label := "%s, %s" % ["one cost" if source == plain else "costs 1 to 4", kind]
			_race_to_goal(label, contest, FAR)
			contest.allow_partial()
			_race_to_goal(label + ", partial, near", contest, NEARBY)


func bench_divided_map() -> void:
	heading("No route across a wall that halves 512x512, with 5% walls")
	var plain := maker.scattered(0.05)
	plain.fill(Rect2i(256, 0, 1, 512), 0.0)
	for y in range(50, 512, 100):
		plain.starts.append(Vector2i(40, y))
		plain.goals.append(Vector2i(470, 512 - y))
	for cell: Vector2i in plain.starts + plain.goals:
		plain.fill(Rect2i(cell, Vector2i.ONE).grow(3), 1.0)
	var costly := maker.with_costs(plain, maker.random.randf_range.bind(1.0, 4.0))
	for map: BenchMap in [plain, costly]:
		var label := "one cost" if map == plain else "costs 1 to 4"
		var theirs: Array[PackedVector2Array] = []
		var their_time := time_engine(map, true, theirs)
		var ratios: Array[float] = []
		for prepares: bool in [false, true]:
			var grid := map.to_grid(true)
			if prepares:
				grid.prepare()
			var suffix := ", after prepare()" if prepares else ""
			ratios.append(compare(label + suffix, time_grid(grid, map, theirs), their_time))
		if map == plain:
			chart("No route: a wall halves the map", ratios)


func _race_to_goal(label: String, contest: OptionRace, starts: Array[Vector2i]) -> void:
	contest.map.starts = starts
	contest.map.goals.assign(starts.map(func(_start: Vector2i) -> Vector2i: return GOAL))
	var times := _run(label, contest)
	compare(label, times[0], times[1], 1000.0)


## [param set_up] makes an [OptionRace] from a copy of a map.
func _race_maps(label: String, set_up: Callable, target := NO_TARGET) -> void:
	var sources := sampled_maps()
	var means: Array[float] = [1.0, 1.0]
	for map in sources:
		var contest: OptionRace = set_up.call(map)
		var times := _run(label, contest)
		for side in means.size():
			means[side] *= pow(times[side], 1.0 / sources.size())
	compare(label, means[0], means[1], target)


## Checks each route, and returns Beeline's and the engine's time for a query.
func _run(label: String, contest: OptionRace) -> Array[float]:
	var map := contest.map
	var ours: Array[PathRoute] = []
	var theirs: Array[PackedVector2Array] = []
	var our_time := time(contest.find_all_ours.bind(ours), map.starts.size())
	var their_time := time(contest.find_all_theirs.bind(theirs), map.starts.size())
	for index in ours.size():
		var facts := [label, map.title, map.starts[index], map.goals[index]]
		var is_right := contest.is_right(ours[index], theirs[index], map.goals[index])
		verify(is_right, "%s: on %s, %s to %s disagrees with the engine" % facts)
	return [our_time, their_time]


func _partial(map: BenchMap) -> OptionRace:
	for index in map.goals.size():
		while map.cost_of(map.goals[index]) > 0.0:
			map.goals[index] = maker.any_cell(map)
	var contest := OptionRace.new(map)
	contest.allow_partial()
	return contest


func _limited(map: BenchMap) -> OptionRace:
	var contest := OptionRace.new(map)
	contest.options.max_cost = MAX_COST
	contest.agree = func(it: OptionRace, route: PathRoute, theirs: PackedVector2Array) -> bool:
		if it.cost_of(theirs) > MAX_COST:
			return route.reason == PathRoute.REASON_TOO_COSTLY
		return it.is_as_dear(route, theirs)
	return contest


func _large_agent(map: BenchMap) -> OptionRace:
	var positions := map.copy()
	positions.fill(Rect2i(map.size.x - 1, 0, 1, map.size.y), 0.0)
	positions.fill(Rect2i(0, map.size.y - 1, map.size.x, 1), 0.0)
	for index in map.costs.size():
		if map.costs[index] == 0.0:
			positions.fill(Rect2i(map.cell_at(index) - Vector2i.ONE, Vector2i(2, 2)), 0.0)
	var contest := OptionRace.new(map, _with_new_queries(positions))
	contest.options.agent_size = 2
	return contest


func _terrain(map: BenchMap, multiplier: float) -> OptionRace:
	var painted := maker.with_blobs(map, 0.04, multiplier)
	var contest := OptionRace.new(map, painted if multiplier else _with_new_queries(painted))
	for index in map.costs.size():
		if painted.costs[index] != map.costs[index]:
			contest.grid.set_terrain(map.cell_at(index), 1)
	contest.options.terrain_costs = {1: multiplier}
	return contest


func _sapper(map: BenchMap) -> OptionRace:
	var breached := map.copy()
	for index in map.costs.size():
		if map.costs[index] == 0.0:
			breached.costs[index] = 5.0
	var contest := OptionRace.new(map, breached)
	contest.options.solid_cost = 5.0
	return contest


func _blocked_cells(map: BenchMap) -> OptionRace:
	var cells := _free_cells(map, 50)
	var contest := OptionRace.new(map, _with_walls(map, cells))
	contest.options.blocked_cells = cells
	return contest


## A unit stands on each start and goal. The engine's user has to lift two for each query.
func _blocked_ends(map: BenchMap) -> OptionRace:
	var contest := OptionRace.new(map)
	var astar := contest.astar
	for cell: Vector2i in map.starts + map.goals:
		contest.grid.set_solid(cell)
		astar.set_point_solid(cell)
	contest.options.ignore_blocked_start = true
	contest.options.ignore_blocked_goal = true
	contest.find_theirs = func(start: Vector2i, goal: Vector2i) -> PackedVector2Array:
		astar.set_point_solid(start, false)
		astar.set_point_solid(goal, false)
		var points := astar.get_point_path(start, goal)
		astar.set_point_solid(start)
		astar.set_point_solid(goal)
		return points
	return contest


## A cell that is fenced on all sides bars the same steps as a wall.
func _fences(map: BenchMap) -> OptionRace:
	var pens := _free_cells(map, 5)
	var contest := OptionRace.new(map, _with_walls(map, pens))
	for pen in pens:
		for step in MapMaker.STEPS:
			if map.region().has_point(pen + step):
				contest.grid.set_step_blocked(pen, pen + step)
				contest.grid.set_step_blocked(pen + step, pen)
	return contest


func _links(map: BenchMap) -> OptionRace:
	var contest := OptionRace.new(map)
	for entrance in _free_cells(map, 4):
		contest.grid.add_link(entrance, _free_cells(map, 1)[0], LINK_COST)
	contest.agree = func(it: OptionRace, route: PathRoute, theirs: PackedVector2Array) -> bool:
		var is_shortcut := route.cost < it.cost_of(theirs) and it.grid.is_route_clear(route)
		return is_shortcut or it.is_as_dear(route, theirs)
	return contest


func _diagonals(map: BenchMap, mode: PathGrid.DiagonalMode) -> OptionRace:
	var contest := OptionRace.new(map)
	contest.grid.diagonal_mode = mode
	contest.astar.diagonal_mode = mode as int as AStarGrid2D.DiagonalMode
	return contest


func _fewest_turns(map: BenchMap) -> OptionRace:
	var contest := OptionRace.new(map)
	contest.options.shape = PathOptions.SHAPE_FEWEST_TURNS
	contest.agree = func(it: OptionRace, route: PathRoute, theirs: PackedVector2Array) -> bool:
		return it.is_as_dear(route, theirs) and _turns(route.get_points()) <= _turns(theirs)
	return contest


func _smoothed(map: BenchMap) -> OptionRace:
	var contest := OptionRace.new(map)
	contest.smooths = true
	contest.agree = func(it: OptionRace, route: PathRoute, theirs: PackedVector2Array) -> bool:
		var length := it.cost_of(it.grid.smooth_route(route))
		return it.is_as_dear(route, theirs) and length <= route.cost * (1.0 + COST_TOLERANCE)
	return contest


## The goal is a wall, or lies in a sealed room that reaches [param room] cells from it.
func _walled_goal(source: BenchMap, room: int) -> BenchMap:
	var map := _with_walls(source, [GOAL])
	if room > 0:
		map.fill(Rect2i(GOAL, Vector2i.ONE).grow(room + 1), 0.0)
		map.fill(Rect2i(GOAL, Vector2i.ONE).grow(room), 1.0)
	return map


func _with_walls(source: BenchMap, cells: Array[Vector2i]) -> BenchMap:
	var map := source.copy()
	for cell in cells:
		map.fill(Rect2i(cell, Vector2i.ONE), 0.0)
	return map


## For a map whose new walls would leave most of its queries without a route.
func _with_new_queries(map: BenchMap) -> BenchMap:
	var count := map.starts.size()
	map.starts.clear()
	map.goals.clear()
	maker.add_queries(map, count)
	return map


## Open cells at which no query starts or ends.
func _free_cells(map: BenchMap, count: int) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	while cells.size() < count:
		var cell := maker.any_cell(map)
		if map.cost_of(cell) > 0.0 and cell not in map.starts + map.goals + cells:
			cells.append(cell)
	return cells


static func _turns(points: PackedVector2Array) -> int:
	var turns := 0
	for index in range(2, points.size()):
		turns += int(points[index] - points[index - 1] != points[index - 1] - points[index - 2])
	return turns
