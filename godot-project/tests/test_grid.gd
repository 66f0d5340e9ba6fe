extends TestCase

const REGION := Rect2i(-2, -2, 5, 4)
const OUTSIDE := Vector2i(3, 0)

var _grid := PathGrid.create(REGION)


func test_a_new_grid_has_no_cells() -> void:
	var grid := PathGrid.new()
	check_equal(grid.region, Rect2i())
	check(grid.is_solid(Vector2i.ZERO))
	check_equal(grid.find_route(Vector2i.ZERO, Vector2i.ZERO).status, PathRoute.STATUS_NO_ROUTE)
	grid.region = REGION
	check_equal(grid.get_cost(Vector2i.ZERO), 1.0)


func test_defaults() -> void:
	check_equal(_grid.region, REGION)
	check_equal(_grid.diagonal_mode, PathGrid.DIAGONAL_MODE_NEVER)
	check_equal(_grid.diagonal_cost, sqrt(2.0))
	check_equal(_grid.cell_size, Vector2.ONE)
	check_equal(_grid.cell_shape, PathGrid.CELL_SHAPE_SQUARE)
	check_equal(_grid.origin, Vector2.ZERO)


func test_enums_are_real_and_agree_with_the_engine() -> void:
	for enum_name: String in ["DiagonalMode", "CellShape"]:
		var constants := ClassDB.class_get_enum_constants("PathGrid", enum_name)
		check(constants.size() >= 3)
		for constant in constants:
			check_equal(
				ClassDB.class_get_integer_constant("PathGrid", constant),
				ClassDB.class_get_integer_constant("AStarGrid2D", constant)
			)
	var mode: PathGrid.DiagonalMode = _grid.diagonal_mode
	check_equal(mode, PathGrid.DiagonalMode.DIAGONAL_MODE_NEVER)


func test_a_wall_remembers_its_cost() -> void:
	var cell := Vector2i(-1, -2)
	_grid.set_cost(cell, 0.3)
	_grid.set_solid(cell)
	check_equal(_grid.get_cost(cell), 0.0)
	_grid.set_solid(cell, false)
	check_equal(_grid.get_cost(cell), 0.3)


func test_zero_and_infinity_make_walls_and_other_costs_open_them() -> void:
	for wall: float in [0.0, INF]:
		_grid.set_cost(Vector2i.ZERO, wall)
		check(_grid.is_solid(Vector2i.ZERO))
		_grid.set_cost(Vector2i.ZERO, 2.0)
		check(not _grid.is_solid(Vector2i.ZERO))


func test_reading_outside_is_no_error_and_fills_clip() -> void:
	var everything := Rect2i(-100, -100, 200, 200)
	_grid.fill_cost(everything, 3.0)
	_grid.fill_terrain(everything, 255)
	_grid.fill_solid(Rect2i(1, -100, 1, 200))
	check_equal(_grid.get_costs(Rect2i(0, 0, 4, 1)), PackedFloat64Array([3, 0, 3, 0]))
	check_equal([_grid.get_terrain(Vector2i.ZERO), _grid.get_terrain(OUTSIDE)], [255, 0])
	check(_grid.is_solid(Vector2i.MAX) and _grid.is_solid(Vector2i.MIN))


func test_costs_go_in_and_out_row_by_row() -> void:
	var costs := PackedFloat64Array([1, 2, 0, 0.1, 5, 1e9])
	_grid.set_costs(Rect2i(-1, -1, 3, 2), costs)
	check_equal(_grid.get_costs(Rect2i(-1, -1, 3, 2)), costs)
	check_equal(_grid.get_cost(Vector2i(-1, 0)), 0.1)


func test_only_an_edit_that_can_change_a_route_raises_the_revision() -> void:
	var revision := _grid.get_revision()
	_grid.set_cost(Vector2i.ZERO, 1.0)
	_grid.fill_solid(REGION, false)
	_grid.region = REGION
	_grid.cell_size = Vector2(8, 8)
	check_equal(_grid.get_revision(), revision)
	_grid.set_solid(Vector2i.ZERO)
	check(_grid.get_revision() > revision)


func test_each_kind_of_edit_raises_the_revision_only_the_first_time() -> void:
	var zero := Vector2i.ZERO
	var edits: Array[Callable] = [
		_grid.set_cost.bind(zero, 2.0),
		_grid.fill_cost.bind(REGION, 3.0),
		_grid.set_costs.bind(Rect2i(0, 0, 2, 1), PackedFloat64Array([4, 0])),
		_grid.set_solid.bind(zero),
		_grid.fill_solid.bind(REGION, false),
		_grid.set_terrain.bind(zero, 1),
		_grid.fill_terrain.bind(REGION, 2),
		_grid.set_step_blocked.bind(zero, Vector2i.UP),
		_grid.set_step_blocked.bind(zero, Vector2i.UP, false),
		_grid.add_link.bind(zero, Vector2i.ONE, 1.0),
		_grid.add_link.bind(zero, Vector2i.ONE, 2.0),
		_grid.remove_link.bind(zero, Vector2i.ONE),
		_grid.set_diagonal_mode.bind(PathGrid.DIAGONAL_MODE_ALWAYS),
		_grid.set_diagonal_cost.bind(2.0),
		_grid.set_region.bind(REGION.grow(1)),
	]
	for edit in edits:
		var before := _grid.get_revision()
		edit.call()
		var after := _grid.get_revision()
		edit.call()
		check(after > before and _grid.get_revision() == after, edit.get_method())


func test_what_a_smaller_region_drops_does_not_come_back() -> void:
	var grid := PathGrid.from_text("2#5")
	var last := Vector2i(2, 0)
	grid.set_terrain(last, 9)
	grid.set_sight(last, PathGrid.SIGHT_OPAQUE)
	grid.add_link(Vector2i.ZERO, last, 1.0)
	grid.region.size.x = 2
	grid.region.size.x = 3
	check_equal(grid.get_costs(grid.region), PackedFloat64Array([2, 0, 1]))
	check_equal([grid.get_terrain(last), grid.is_opaque(last)], [0, false])
	check(not grid.is_reachable(Vector2i.ZERO, last))


func test_settings_keep_the_map() -> void:
	var grid := PathGrid.from_text(".#5")
	grid.cell_size = Vector2(16, 16)
	grid.diagonal_mode = PathGrid.DIAGONAL_MODE_ALWAYS
	grid.region = Rect2i(-1, 0, 5, 2)
	check_equal(grid.get_costs(Rect2i(-1, 0, 5, 1)), PackedFloat64Array([1, 1, 0, 5, 1]))


func test_text_from_any_editor_reads_the_same() -> void:
	var mark := String.chr(0xFEFF)
	for text: String in [".#\n3.", ".#\r\n3.\r\n", ".#\r3.", mark + "\n\n.#  \n3.\t\n \n"]:
		var grid := PathGrid.from_text(text)
		check_equal(grid.region, Rect2i(0, 0, 2, 2))
		check_equal(grid.get_costs(grid.region), PackedFloat64Array([1, 0, 3, 1]))


func test_a_legend_adds_and_overrides() -> void:
	var legend := {"~": 4, &"é": 0.25, "#": 9.0}
	var grid := PathGrid.from_text("~é#.", PathGrid.DIAGONAL_MODE_ALWAYS, legend)
	check_equal(grid.get_costs(grid.region), PackedFloat64Array([4, 0.25, 9, 1]))
	check_equal(grid.diagonal_mode, PathGrid.DIAGONAL_MODE_ALWAYS)


func test_positions_agree_with_tile_map_layer() -> void:
	var layer := TileMapLayer.new()
	add_child(layer)
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = Vector2i(32, 16)
	_grid.cell_size = Vector2(32, 16)
	_check_positions(layer)
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	layer.tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_RIGHT
	_grid.cell_shape = PathGrid.CELL_SHAPE_ISOMETRIC_RIGHT
	_check_positions(layer)
	layer.tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	_grid.cell_shape = PathGrid.CELL_SHAPE_ISOMETRIC_DOWN
	_check_positions(layer)


func test_the_origin_shifts_positions() -> void:
	_grid.origin = Vector2(100, -50)
	check_equal(_grid.cell_to_world(Vector2i(1, 2)), Vector2(101.5, -47.5))
	check_equal(_grid.world_to_cell(Vector2(99.9, -50)), Vector2i(-1, 0))


func test_bad_constructors_give_null() -> void:
	var never := PathGrid.DIAGONAL_MODE_NEVER
	var cases := [
		[["create", "16384"], [Rect2i()]],
		[["create", "16385"], [Rect2i(0, 0, 16385, 1)]],
		[["create", "67108864"], [Rect2i(0, 0, 16384, 16384)]],
		[["create", "2147483647"], [Rect2i(Vector2i.MAX, Vector2i.ONE)]],
		[["create", "4", "DIAGONAL_MODE_NEVER"], [REGION, 4]],
		[["from_text", "empty"], ["\n"]],
		[["from_text", "row 2", "column 3"], ["...\n.."]],
		[["from_text", "row 1", "column 2", "?"], [".?"]],
		[["from_text", "ab", "one character"], [".", never, {"ab": 1}]],
		[["from_text", "7", "one character"], [".", never, {7: 1}]],
		[["from_text", "deep", "number"], [".", never, {"~": "deep"}]],
		[["from_text", "-1"], [".", never, {"~": -1}]],
	]
	for case: Array in cases:
		check_equal(_refused(case[0], case[1]), null)


func test_bad_edits_change_nothing() -> void:
	var zero := Vector2i.ZERO
	var cases := [
		[["set_cost", "NaN"], [zero, NAN]],
		[["set_cost", "-1", "0.001"], [zero, -1.0]],
		[["set_cost", "1e9"], [zero, 2e9]],
		[["set_cost", "(3, 0)", "outside"], [OUTSIDE, 2.0]],
		[["set_solid", "(3, 0)", "outside"], [OUTSIDE]],
		[["fill_cost", "NaN"], [REGION, NAN]],
		[["set_costs", "index 1"], [Rect2i(0, 0, 2, 1), PackedFloat64Array([5, -5])]],
		[["set_costs", "20", "1"], [REGION, PackedFloat64Array([5])]],
		[["set_costs", "inside"], [Rect2i(2, 0, 2, 1), PackedFloat64Array([5, 5])]],
		[["set_terrain", "256", "255"], [zero, 256]],
		[["set_terrain", "outside"], [OUTSIDE, 1]],
		[["set_step_blocked", "outside"], [OUTSIDE + Vector2i.LEFT, OUTSIDE]],
		[["remove_link", "outside"], [OUTSIDE, zero]],
		[["fill_terrain", "-1"], [REGION, -1]],
		[["set_step_blocked", "(1, 1)", "orthogonal"], [zero, Vector2i.ONE]],
		[["add_link", "outside"], [zero, OUTSIDE, 1.0]],
		[["add_link", "0.001"], [zero, Vector2i.ONE, 0.0]],
		[["set_region", "16384"], [Rect2i(0, 0, -1, 1)]],
		[["set_diagonal_mode", "-1"], [-1]],
		[["set_diagonal_cost", "2.5"], [2.5]],
		[["set_cell_size", "(0, 1)"], [Vector2(0, 1)]],
		[["set_cell_shape", "3"], [3]],
		[["set_origin", "finite"], [Vector2.INF]],
		[["world_to_cell", "finite"], [Vector2(NAN, 0)]],
		[["get_costs", "16777216"], [Rect2i(0, 0, 100000, 100000)]],
	]
	var revision := _grid.get_revision()
	for case: Array in cases:
		_refused(case[0], case[1])
	check_equal(_grid.get_revision(), revision)
	check_equal(_grid.get_costs(REGION).count(1.0), REGION.get_area())
	test_defaults()


## The first fragment is the method to call.
func _refused(fragments: Array, arguments: Array) -> Variant:
	var named: Array[String] = ["PathGrid." + fragments[0]]
	named.append_array(fragments)
	return expect_error(named, _grid.callv.bind(fragments[0], arguments))


func _check_positions(layer: TileMapLayer) -> void:
	for y in range(-40, 40):
		for x in range(-40, 40):
			var cell := Vector2i(x, y)
			check_equal(_grid.cell_to_world(cell), layer.map_to_local(cell))
			# Whole pixels, as the mouse gives them, include those on the cells' borders.
			check_equal(_grid.world_to_cell(cell), layer.local_to_map(cell), str(cell))
