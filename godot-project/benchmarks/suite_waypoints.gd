extends BenchSuite
## PathWaypoints beside AStar2D, on a square of about 100,000 points.

const SIDE := 317
const COUNT := SIDE * SIDE
const QUERIES := 100
const TARGET := 3.0

var _waypoints: PathWaypoints
var _astar: AStar2D
var _positions := PackedVector2Array()
var _pairs := PackedInt64Array()


func bench_roads() -> void:
	heading("100,000 scattered points, with a fifth of their roads missing")
	_lay_out(0.4, 0.8, [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.ONE])
	chart("Routes: 100,000 scattered waypoints", [_measure()], [TARGET])


func bench_lattice() -> void:
	heading("100,000 points in a full square lattice")
	_lay_out(0.0, 1.0, [Vector2i.RIGHT, Vector2i.DOWN])
	_measure()


func _lay_out(jitter: float, road_share: float, steps: Array[Vector2i]) -> void:
	var random := maker.random
	for y in SIDE:
		for x in SIDE:
			var shift := Vector2(random.randf_range(-1, 1), random.randf_range(-1, 1))
			_positions.append(Vector2(x, y) + jitter * shift)
			for step in steps:
				if maxi(x + step.x, y + step.y) < SIDE and random.randf() < road_share:
					_pairs.append_array([y * SIDE + x, (y + step.y) * SIDE + x + step.x])


## Returns the ratio for routes.
func _measure() -> float:
	compare("building", time(_build_ours) / 1000, time(_build_theirs) / 1000, NO_TARGET, "ms")
	_race_closest_points()
	return _race_routes()


func _build_ours() -> void:
	var positions := PackedVector3Array()
	for position in _positions:
		positions.append(Vector3(position.x, 0, position.y))
	_waypoints = PathWaypoints.new()
	_waypoints.add_points(range(COUNT), positions)
	_waypoints.connect_pairs(_pairs)


func _build_theirs() -> void:
	_astar = AStar2D.new()
	_astar.reserve_space(COUNT)
	for id in COUNT:
		_astar.add_point(id, _positions[id])
	for index in range(0, _pairs.size(), 2):
		_astar.connect_points(_pairs[index], _pairs[index + 1])


func _race_routes() -> float:
	var queries: Array[Vector2i] = []
	for _query in QUERIES:
		queries.append(Vector2i(maker.random.randi() % COUNT, maker.random.randi() % COUNT))
	var ours: Array[PackedVector2Array] = []
	var theirs: Array[PackedVector2Array] = []
	var find_ours := func() -> void:
		for query in queries:
			ours.append(_waypoints.find_route(query.x, query.y).get_points())
	var find_theirs := func() -> void:
		for query in queries:
			theirs.append(_astar.get_point_path(query.x, query.y))
	var ratio := compare("a route", time(find_ours, QUERIES), time(find_theirs, QUERIES), TARGET)
	for index in QUERIES:
		var gap := absf(_length(ours[index]) - _length(theirs[index]))
		verify(gap <= COST_TOLERANCE * _length(theirs[index]), "%s differs" % queries[index])
	return ratio


func _race_closest_points() -> void:
	var places: Array[Vector2] = []
	for _query in QUERIES:
		places.append(SIDE * Vector2(maker.random.randf(), maker.random.randf()))
	var ours: Array[int] = []
	var theirs: Array[int] = []
	var find_ours := func() -> void:
		for place in places:
			ours.append(_waypoints.get_closest_point(Vector3(place.x, 0, place.y)))
	var find_theirs := func() -> void:
		for place in places:
			theirs.append(_astar.get_closest_point(place))
	compare("the closest point", time(find_ours, QUERIES), time(find_theirs, QUERIES))
	verify(ours == theirs, "the closest points differ")


func _length(points: PackedVector2Array) -> float:
	var total := 0.0
	for index in range(1, points.size()):
		total += points[index].distance_to(points[index - 1])
	return total
