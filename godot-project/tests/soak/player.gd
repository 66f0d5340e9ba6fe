extends RefCounted
## One thread's seeded edits and queries. A wrong answer is an error.

const World := preload("world.gd")
## The engine sums costs in 32 bits.
const TOLERANCE := 1e-4

var edits := 0
var preparations := 0
var checked := 0
## Answers that came after their revision had been forgotten.
var unchecked := 0

var _world: World
var _grid: PathGrid
var _random := RandomNumberGenerator.new()
## It lives through all the edits.
var _field: PathField
var _field_goal: Vector2i


func _init(world: World, first_seed: int) -> void:
	_world = world
	_grid = world.grid
	_random.seed = first_seed
	_make_field()
	_prepare()


func act() -> void:
	var actions: Array[Callable] = [
		_edit, _edit, _edit, _route, _route, _batch, _step, _finish, _abandon, _ask_field, _range
	]
	_pick(actions).call()
	if _random.randf() < 0.02:
		_pick([_make_field, _make_field, _prepare, _reload]).call()


## For the main thread, on which the signal comes.
func await_route() -> void:
	var ends := [_cell(), _cell()]
	_check(await _grid.find_route_async(ends[0], ends[1]).finished, ends[0], ends[1])


func _edit() -> void:
	var side: int = _pick([1, 1, 1, 12])
	var size := Vector2i(_random.randi_range(1, side), _random.randi_range(1, side))
	_world.fill(Rect2i(_cell(), size), _pick([0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 2.5]))
	edits += 1


## Other threads go on editing meanwhile.
func _prepare() -> void:
	if _world.is_prepared:
		_grid.prepare()
		preparations += 1


func _reload() -> void:
	_world.save_and_load()
	_prepare()


func _route() -> void:
	var ends := [_cell(), _cell()]
	var options := PathOptions.new()
	options.shape = _pick([PathOptions.SHAPE_STRAIGHT, PathOptions.SHAPE_FEWEST_TURNS])
	for _blocker: int in _pick([0, 0, 20]):
		options.blocked_cells.append(_cell())
	_check(_grid.find_route(ends[0], ends[1], options), ends[0], ends[1], options.blocked_cells)


func _batch() -> void:
	var starts := [_cell(), _cell(), _cell(), _cell()]
	var goals := [_cell(), _cell(), _cell(), _cell()]
	var routes := _grid.find_routes(starts, goals)
	if routes.any(func(route: PathRoute) -> bool: return route.revision != routes[0].revision):
		push_error("one call of find_routes saw two revisions")
	var index := _random.randi() % starts.size()
	_check(routes[index], starts[index], goals[index])


func _step() -> void:
	var ends := [_cell(), _cell()]
	var search := _grid.begin_search(ends[0], ends[1])
	while search.step(_pick([1, 64, 1000])) == PathRoute.STATUS_PENDING:
		pass
	if search.status != PathRoute.STATUS_STALE:
		_check(search.get_route(), ends[0], ends[1])
	elif search.get_route().revision == _grid.get_revision():
		push_error("a search went stale with no edit")


func _finish() -> void:
	var ends := [_cell(), _cell()]
	var search := _grid.find_route_async(ends[0], ends[1])
	_edit()
	_check(search.finish(), ends[0], ends[1])


func _abandon() -> void:
	_grid.find_route_async(_cell(), _cell())
	_grid.find_route_async(_cell(), _cell()).cancel()
	_grid.begin_search(_cell(), _cell()).step()


func _make_field() -> void:
	_field_goal = _cell()
	_field = _grid.create_field([_field_goal])


func _ask_field() -> void:
	var start := _cell()
	_field.get_direction(_grid.cell_to_world(start))
	_check(_field.get_route(start), start, _field_goal)


func _range() -> void:
	var ends := [_cell(), _cell()]
	_check(_grid.find_range(ends[0], INF).get_route(ends[1]), ends[0], ends[1])


func _check(route: PathRoute, start: Vector2i, goal: Vector2i, blocked_cells := []) -> void:
	var oracle := _world.oracle_at(route.revision, blocked_cells)
	if oracle == null:
		unchecked += 1
		return
	checked += 1
	var best := INF
	if not oracle.is_point_solid(start):
		best = _cost_of(oracle, oracle.get_id_path(start, goal), start, goal)
	var walked := _cost_of(oracle, route.get_cells(), start, goal)
	var status := PathRoute.STATUS_NO_ROUTE if best == INF else PathRoute.STATUS_FOUND
	if route.status != status or not _is_near(walked, best) or not _is_near(route.cost, best):
		var facts := [start, goal, route.revision, route.status, route.cost, walked, best]
		push_error(
			"%s to %s at revision %d: status %d, cost %s, walked %s, but the best is %s" % facts
		)


## INF unless the cells are a legal walk between the ends.
static func _cost_of(
	map: AStarGrid2D, cells: Array[Vector2i], start: Vector2i, goal: Vector2i
) -> float:
	if cells.is_empty() or cells[0] != start or cells[-1] != goal:
		return INF
	var cost := 0.0
	for index in range(1, cells.size()):
		var from := cells[index - 1]
		var to := cells[index]
		var touched := [to, Vector2i(from.x, to.y), Vector2i(to.x, from.y)]
		if from.distance_squared_to(to) > 2 or touched.any(map.is_point_solid):
			return INF
		cost += from.distance_to(to) * map.get_point_weight_scale(to)
	return cost


static func _is_near(cost: float, best: float) -> bool:
	return cost == INF if best == INF else absf(cost - best) <= TOLERANCE * best


func _cell() -> Vector2i:
	var size := World.REGION.size
	return World.REGION.position + Vector2i(_random.randi() % size.x, _random.randi() % size.y)


func _pick(choices: Array) -> Variant:
	return choices[_random.randi() % choices.size()]
