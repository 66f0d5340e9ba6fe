extends BenchSuite
## Sight, beside the fan of Bresenham rays that a game would write in GDScript.

const ORIGINS := 200
## The script's fan is slow, so fewer origins are raced against it.
const RACED_ORIGINS := 40
const ROUNDS := 5


func bench_views() -> void:
	var map := maker.caves(24)
	maker.add_queries(map, RACED_ORIGINS)
	var grid := map.to_grid(false)
	for radius: int in [8, 32, -1]:
		var reach := "no limit" if radius < 0 else "radius %d" % radius
		heading("Sight on %s, %s" % [map.title, reach], "script's fan")
		for origin in map.starts:
			var fan := LineTools.cast_ray_fan(grid, origin, radius)
			var scripted := _script_fan(map, origin, radius)
			verify(
				fan.size() == scripted.size() and scripted.has_all(fan),
				"the fans from %s differ" % origin
			)
		_race_calls(map, grid, radius)


func bench_growth() -> void:
	var small := _pillars(64)
	var large := _pillars(4096)
	var origins: Array[Vector2i] = []
	for _origin in ORIGINS:
		origins.append(
			Vector2i(maker.random.randi_range(-20, 20), maker.random.randi_range(-20, 20))
		)
	var view := func(origin: Vector2i, grid: PathGrid) -> void:
		LineTools.get_visible_cells(grid, origin, 8)
	heading("Sight on 4096x4096", "on 64x64")
	var on_small := _time_from(origins, view.bind(small))
	compare("get_visible_cells, radius 8", _time_from(origins, view.bind(large)), on_small, 0.9)

	heading("Sight across open ground", "whole view")
	var open := PathGrid.create(large.region)
	for distance: int in [10, 100, 1000]:
		var offset := Vector2i(Vector2(1.0, 0.3).normalized() * distance)
		verify(LineTools.can_see(open, Vector2i.ZERO, offset), "%s is hidden" % offset)
		var look := func(from: Vector2i) -> void: LineTools.can_see(open, from, from + offset)
		var whole := func() -> void: LineTools.get_visible_cells(open, Vector2i.ZERO, distance)
		compare(
			"can_see, %d cells away" % distance, _time_from(origins, look), time(whole, 1, ROUNDS)
		)


func _race_calls(map: BenchMap, grid: PathGrid, radius: int) -> void:
	var offset := Vector2i(Vector2(0.8, 0.6) * (radius if radius > 0 else map.size.x))
	var calls := {
		"get_visible_cells":
		func(at: Vector2i) -> void: LineTools.get_visible_cells(grid, at, radius),
		"get_visible_cone, a quarter turn":
		func(at: Vector2i) -> void: LineTools.get_visible_cone(grid, at, radius, offset, PI / 2),
		"get_visibility_mask":
		func(at: Vector2i) -> void: LineTools.get_visibility_mask(grid, [at], radius),
		"cast_ray_fan": func(at: Vector2i) -> void: LineTools.cast_ray_fan(grid, at, radius),
		"cast_ray_fan, to every cell":
		func(at: Vector2i) -> void: LineTools.cast_ray_fan(grid, at, radius, 0, true),
		"can_see, one cell":
		func(at: Vector2i) -> void: LineTools.can_see(grid, at, at + offset, radius),
		"cast_ray, one ray": func(at: Vector2i) -> void: LineTools.cast_ray(grid, at, at + offset),
		"is_line_clear, one line":
		func(at: Vector2i) -> void: LineTools.is_line_clear(grid, at, at + offset),
	}
	var theirs := _time_from(map.starts, func(at: Vector2i) -> void: _script_fan(map, at, radius))
	for label: String in calls:
		compare(label, _time_from(map.starts, calls[label]), theirs)


## Microseconds for [param action] at one of the origins, the call of the [Callable] included.
func _time_from(origins: Array[Vector2i], action: Callable) -> float:
	var from_each := func() -> void:
		for origin in origins:
			action.call(origin)
	return time(from_each, origins.size(), ROUNDS)


## A square map round the origin, with the same pillars near its middle whatever its size.
func _pillars(side: int) -> PathGrid:
	var grid := PathGrid.create(Rect2i(-side >> 1, -side >> 1, side, side))
	for y in range(-30, 30, 5):
		for x in range(-30, 30, 3):
			grid.set_solid(Vector2i(x, y))
	return grid


## The cells that rays to the border reach, as keys.
func _script_fan(map: BenchMap, origin: Vector2i, radius: int) -> Dictionary:
	var reach := radius if radius >= 0 else map.size.x + map.size.y
	var box := Rect2i(origin, Vector2i.ONE).grow(reach).intersection(map.region())
	var seen := {}
	for x in range(box.position.x, box.end.x):
		_script_ray(map, origin, Vector2i(x, box.position.y), reach, seen)
		_script_ray(map, origin, Vector2i(x, box.end.y - 1), reach, seen)
	for y in range(box.position.y + 1, box.end.y - 1):
		_script_ray(map, origin, Vector2i(box.position.x, y), reach, seen)
		_script_ray(map, origin, Vector2i(box.end.x - 1, y), reach, seen)
	return seen


func _script_ray(map: BenchMap, from: Vector2i, to: Vector2i, reach: int, seen: Dictionary) -> void:
	var costs := map.costs
	var width := map.size.x
	var squared_reach := reach * (reach + 1)
	var span := (to - from).abs()
	var diagonal := (to - from).sign()
	var straight := Vector2i(diagonal.x, 0) if span.x >= span.y else Vector2i(0, diagonal.y)
	var long := maxi(span.x, span.y)
	var short := mini(span.x, span.y)
	var error := 2 * short - long - int(straight.x + straight.y < 0)
	var cell := from
	for _step in long + 1:
		if costs[cell.y * width + cell.x] == 0.0 or from.distance_squared_to(cell) > squared_reach:
			return
		seen[cell] = true
		cell += straight if error < 0 else diagonal
		error += 2 * short if error < 0 else 2 * (short - long)
