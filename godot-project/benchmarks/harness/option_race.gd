class_name OptionRace
extends RefCounted
## A grid with options, and an AStarGrid2D on a map that says the same without them.

## The engine's map, and the queries.
var map: BenchMap
var grid: PathGrid
var astar: AStarGrid2D
var options := PathOptions.new()

## Whether Beeline's time includes smoothing each route.
var smooths := false
## The engine's side of a query: takes a start and a goal, and returns points.
var find_theirs: Callable
## Takes this race, a route and the engine's points, and returns whether they agree.
## Without it they must be as dear.
var agree: Callable


## Beeline gets [param source], and the engine [param equivalent] if there is one.
func _init(source: BenchMap, equivalent: BenchMap = null) -> void:
	map = equivalent if equivalent else source
	grid = source.to_grid(true)
	astar = map.to_astar(true)
	find_theirs = astar.get_point_path


## Lets both sides end short of a goal that cannot be reached.
func allow_partial() -> void:
	options.allow_partial = true
	find_theirs = astar.get_point_path.bind(true)


func find_all_ours(routes: Array[PathRoute]) -> void:
	for index in map.starts.size():
		var route := grid.find_route(map.starts[index], map.goals[index], options)
		if smooths:
			grid.smooth_route(route)
		else:
			route.get_points()
		routes.append(route)


func find_all_theirs(routes: Array[PackedVector2Array]) -> void:
	for index in map.starts.size():
		routes.append(find_theirs.call(map.starts[index], map.goals[index]))


func is_right(route: PathRoute, theirs: PackedVector2Array, goal: Vector2i) -> bool:
	if agree:
		return agree.call(self, route, theirs)
	return (
		_ends_as_near(route, theirs, goal) if options.allow_partial else is_as_dear(route, theirs)
	)


## Whether both are missing, or have the same ends and cost the same on the engine's map.
func is_as_dear(route: PathRoute, theirs: PackedVector2Array) -> bool:
	var ours := PackedVector2Array(route.get_cells())
	if ours.is_empty() or theirs.is_empty():
		return ours == theirs
	var cost := cost_of(theirs)
	var error := maxf(absf(cost_of(ours) - cost), absf(route.cost - cost))
	var has_same_ends := ours[0] == theirs[0] and ours[-1] == theirs[-1]
	return has_same_ends and error <= BenchSuite.COST_TOLERANCE * cost


func cost_of(points: PackedVector2Array) -> float:
	var total := 0.0
	for index in range(1, points.size()):
		total += points[index - 1].distance_to(points[index]) * map.cost_of(points[index])
	return total


## Whether [param route] is a cheapest one to a cell no farther from the goal than the engine's end.
## The engine measures nearness by its heuristic, so the two may end at different cells.
func _ends_as_near(route: PathRoute, theirs: PackedVector2Array, goal: Vector2i) -> bool:
	if route.status != PathRoute.STATUS_PARTIAL:
		return false
	var end := route.get_cell(route.size() - 1)
	var is_as_near := end.distance_squared_to(goal) <= theirs[-1].distance_squared_to(goal)
	return is_as_near and is_as_dear(route, astar.get_point_path(theirs[0], end))
