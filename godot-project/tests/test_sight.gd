extends TestCase

const ROOM := """
.......
.......
...#...
.......
.......
"""
const WEST := Vector2i(0, 2)
const PILLAR := Vector2i(3, 2)
const EAST := Vector2i(6, 2)

var _room := PathGrid.from_text(ROOM)


func test_views_and_fans_have_the_recorded_cells() -> void:
	var path := ProjectSettings.globalize_path("res://").path_join("../tests/data/sight.json")
	for case: Dictionary in JSON.parse_string(FileAccess.get_file_as_string(path)):
		var grid := PathGrid.from_text("\n".join(case.map))
		var origin := Vector2i(case.origin[0], case.origin[1])
		var view := LineTools.get_visible_cells(grid, origin)
		check_equal(_picture(grid, view), case.visible)
		var fan := LineTools.cast_ray_fan(grid, origin, -1, int(case.penetration))
		check_equal(_picture(grid, fan), case.ray_fan)
		var mask := LineTools.get_visibility_mask(grid, [origin])
		for node in mask.size():
			var cell := grid.node_to_cell(node)
			check_equal(mask[node], 255 if cell in view else 0)
			check_equal(LineTools.can_see(grid, origin, cell), cell in view)


func test_sight_is_apart_from_walking() -> void:
	var revision := _room.get_revision()
	check(_room.is_opaque(PILLAR) and not LineTools.can_see(_room, WEST, EAST))
	_room.set_sight(PILLAR, PathGrid.SIGHT_CLEAR)
	check(_room.is_solid(PILLAR) and LineTools.can_see(_room, WEST, EAST), "water")
	check_equal(_room.get_sight(PILLAR), PathGrid.SIGHT_CLEAR)
	_room.fill_sight(Rect2i(5, -9, 1, 99), PathGrid.SIGHT_OPAQUE)
	check(
		not _room.is_solid(Vector2i(5, 2)) and not LineTools.can_see(_room, WEST, EAST), "a hedge"
	)
	_room.set_sight(PILLAR, PathGrid.SIGHT_AUTO)
	check(_room.is_opaque(PILLAR) and _room.is_opaque(Vector2i(-1, 0)))
	check_equal(_room.get_revision(), revision)


func test_a_ray_passes_as_many_walls_as_it_may() -> void:
	check_equal(LineTools.cast_ray(_room, WEST, EAST), [WEST, Vector2i(1, 2), Vector2i(2, 2)])
	check_equal(LineTools.cast_ray(_room, WEST, EAST, 1), LineTools.get_line_cells(WEST, EAST))
	check_equal(LineTools.cast_ray(_room, PILLAR, EAST), [])


func test_a_ray_aimed_far_away_ends_at_the_edge() -> void:
	var far := Vector2i(2_000_000_000, 2)
	check_equal(LineTools.cast_ray(_room, WEST, far, 1 << 62).back(), EAST)
	check(not LineTools.is_line_clear(_room, EAST, far))


func test_the_mode_says_whether_a_line_slips_between_walls() -> void:
	var grid := PathGrid.from_text(".#\n#.")
	check(LineTools.is_line_clear(grid, Vector2i.ZERO, Vector2i.ONE))
	check(not LineTools.is_line_clear(grid, Vector2i.ZERO, Vector2i.ONE, LineTools.LINE_SUPERCOVER))
	var ray := LineTools.cast_ray(grid, Vector2i.ZERO, Vector2i.ONE, 0, LineTools.LINE_ORTHOGONAL)
	check_equal(ray, [Vector2i.ZERO])


func test_sight_past_a_corner_is_the_same_both_ways() -> void:
	var grid := PathGrid.from_text(".#.\n...")
	var ends: Array[Vector2i] = [Vector2i.ZERO, Vector2i(2, 1)]
	for first in 2:
		check(LineTools.can_see(grid, ends[first], ends[1 - first]))
		check(LineTools.is_line_clear(grid, ends[first], ends[1 - first]))


func test_an_origin_outside_the_region_sees_nothing() -> void:
	var outside := Vector2i(-1, 2)
	check_equal(LineTools.get_visible_cells(_room, outside), [])
	check_equal(LineTools.get_visible_cone(_room, outside, 5, Vector2.RIGHT, TAU), [])
	check_equal(LineTools.cast_ray(_room, outside, EAST, 9), [])
	check_equal(LineTools.cast_ray_fan(_room, outside, -1, 9), [])
	check(not LineTools.can_see(_room, outside, WEST))


func test_a_radius_is_a_disc() -> void:
	var grid := PathGrid.create(Rect2i(-9, -9, 19, 19))
	var disc := _picture(grid, LineTools.get_disc_cells(Vector2i.ZERO, 7))
	var view := LineTools.get_visible_cells(grid, Vector2i.ZERO, 7)
	check_equal(_picture(grid, view), disc)
	check_equal(view.get_typed_builtin(), TYPE_VECTOR2I)
	check_equal(_picture(grid, LineTools.cast_ray_fan(grid, Vector2i.ZERO, 7, 0, true)), disc)
	check(LineTools.can_see(grid, Vector2i.ZERO, Vector2i(7, 2), 7))
	check(not LineTools.can_see(grid, Vector2i.ZERO, Vector2i(7, 3), 7))


func test_a_cone_keeps_the_cells_on_its_edges() -> void:
	var cone := LineTools.get_visible_cone(_room, WEST, -1, Vector2.RIGHT, PI / 2)
	check_equal(_picture(_room, cone), ["--*****", "-******", "****---", "-******", "--*****"])


func test_a_mask_joins_views_and_is_an_image() -> void:
	var origins: Array[Vector2i] = [Vector2i.ZERO, Vector2i(6, 4), Vector2i(-1, 2)]
	var mask := LineTools.get_visibility_mask(_room, origins, 1)
	var image := Image.create_from_data(7, 5, false, Image.FORMAT_L8, mask)
	check_equal(mask.count(255), 8)
	check_equal(image.get_pixel(5, 3), Color.WHITE)
	check_equal(image.get_pixelv(WEST), Color.BLACK)
	check_equal(LineTools.get_visibility_mask(_room, []).count(0), 35)


func test_the_longest_corridor_is_seen_on_a_worker_thread() -> void:
	var grid := PathGrid.create(Rect2i(0, 0, 16384, 1))
	var thread := Thread.new()
	thread.start(func() -> int: return LineTools.get_visible_cells(grid, Vector2i.ZERO).size())
	check_equal(thread.wait_to_finish(), 16384)


func test_a_null_grid_is_refused() -> void:
	_refused("cast_ray", [null, WEST, EAST], "grid is null")
	_refused("is_line_clear", [null, WEST, EAST], "grid is null")
	_refused("cast_ray_fan", [null, WEST], "grid is null")
	_refused("get_visible_cells", [null, WEST], "grid is null")
	_refused("get_visible_cone", [null, WEST, 3, Vector2.UP, 1.0], "grid is null")
	_refused("can_see", [null, WEST, WEST], "grid is null")
	_refused("get_visibility_mask", [null, [WEST]], "grid is null")


func test_a_radius_below_minus_one_is_refused() -> void:
	_refused("cast_ray_fan", [_room, WEST, -2], "radius is -2")
	_refused("get_visible_cells", [_room, WEST, -2], "radius is -2")
	_refused("get_visible_cone", [_room, WEST, -2, Vector2.UP, 1.0], "radius is -2")
	_refused("can_see", [_room, WEST, WEST, -2], "radius is -2")
	_refused("get_visibility_mask", [_room, [], -2], "radius is -2")


func test_other_bad_arguments_are_refused() -> void:
	_refused("cast_ray", [_room, WEST, EAST, -1], "penetration is -1")
	_refused("cast_ray_fan", [_room, WEST, 3, -1], "penetration is -1")
	_refused("cast_ray", [_room, WEST, EAST, 0, 9], "9 is not a LineTools.LineMode")
	_refused("is_line_clear", [_room, WEST, WEST, 9], "9 is not a LineTools.LineMode")
	_refused("get_visible_cone", [_room, WEST, 3, Vector2.ZERO, 1.0], "direction is (0.0, 0.0)")
	_refused("get_visible_cone", [_room, WEST, 3, Vector2(NAN, 1), 1.0], "direction is (NaN, 1.0)")
	_refused("get_visible_cone", [_room, WEST, 3, Vector2.UP, -1.0], "angle is -1.0")
	_refused("get_visibility_mask", [_room, [WEST, Vector2.ONE]], "origins[1]")
	_refused("cast_ray_fan", [PathGrid.create(Rect2i(0, 0, 600, 600)), WEST, -1, 0, true], "360000")


func test_bad_sight_edits_change_nothing() -> void:
	var clear := PathGrid.SIGHT_CLEAR
	expect_error(["PathGrid.set_sight", "(7, 0)"], _room.set_sight.bind(Vector2i(7, 0), clear))
	expect_error(["PathGrid.set_sight", "3 is not"], _room.set_sight.bind(PILLAR, 3))
	var backward := Rect2i(6, 4, -6, -4)
	expect_error(["PathGrid.fill_sight", "negative"], _room.fill_sight.bind(backward, clear))
	check(_room.is_opaque(PILLAR))


## Demands one error that names the method, and an empty or false result.
func _refused(method: String, arguments: Array, fragment: String) -> void:
	var tools := LineTools.new()
	var call_it := func() -> Variant: return tools.callv(method, arguments)
	var result: Variant = expect_error(["LineTools." + method, fragment], call_it)
	check(not result, "%s returned %s" % [method, result])


## Rows with a star for each of the cells, which must all differ.
func _picture(grid: PathGrid, cells: Array[Vector2i]) -> Array[String]:
	var rows: Array[String] = []
	rows.resize(grid.region.size.y)
	rows.fill("-".repeat(grid.region.size.x))
	for cell in cells:
		var place := cell - grid.region.position
		rows[place.y][place.x] = "*"
	check_equal("".join(rows).count("*"), cells.size(), "each cell comes once")
	return rows
