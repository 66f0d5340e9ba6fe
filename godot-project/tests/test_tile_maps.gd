extends TestCase

const MEMBER := "PathGrid.from_tile_map_layers"
const NEVER := PathGrid.DIAGONAL_MODE_NEVER
const TRIANGLE: PackedVector2Array = [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE]

var _tile_set := TileSet.new()
var _atlas := TileSetAtlasSource.new()


func _init() -> void:
	_atlas.texture = ImageTexture.create_from_image(Image.create(512, 16, false, Image.FORMAT_L8))
	_tile_set.add_source(_atlas, 0)
	_tile_set.add_physics_layer()
	_tile_set.add_physics_layer()


func test_painted_and_empty_cells() -> void:
	var layer := _layer([_tile(), null, _tile()], Vector2i(-5, -7))
	var grid := PathGrid.from_tile_map_layers([layer], PathGrid.DIAGONAL_MODE_ALWAYS)
	check_equal(grid.region, Rect2i(-5, -7, 3, 1))
	check_equal(grid.diagonal_mode, PathGrid.DIAGONAL_MODE_ALWAYS)
	check_equal(_costs(grid), [1.0, 0.0, 1.0])
	grid = PathGrid.from_tile_map_layers([layer], NEVER, 0.0, 2.0, Rect2i(-4, -7, 3, 1))
	check_equal(_costs(grid), [2.0, 0.0, 2.0])


func test_custom_data_of_each_type_and_letter_case() -> void:
	for type: int in [TYPE_INT, TYPE_FLOAT, TYPE_BOOL, TYPE_NIL]:
		_declare({"Solid": type, "COST": type, "terrain": type, "oPaque": type})
		var one: Variant = 1 if type == TYPE_NIL else type_convert(1, type)
		var tiles := [_tile(), _tile({"Solid": one}), _tile({"COST": one, "terrain": one})]
		tiles.append(_tile({"oPaque": one}))
		var grid := PathGrid.from_tile_map_layers([_layer(tiles)], NEVER, 3.0)
		check_equal(_costs(grid), [3.0, 0.0, 1.0, 3.0])
		check_equal(grid.get_terrain(Vector2i(2, 0)), 1)
		check(grid.is_opaque(Vector2i(3, 0)) and not grid.is_opaque(Vector2i(2, 0)))


func test_a_wall_is_opaque_unless_its_tile_says_otherwise() -> void:
	_declare({"solid": TYPE_BOOL, "cost": TYPE_FLOAT})
	var layer := _layer([_tile({"solid": true, "cost": 2.5})])
	check(PathGrid.from_tile_map_layers([layer]).is_opaque(Vector2i.ZERO))
	_tile_set.add_custom_data_layer()
	_tile_set.set_custom_data_layer_name(2, "opaque")
	_tile_set.set_custom_data_layer_type(2, TYPE_BOOL)
	var grid := PathGrid.from_tile_map_layers([layer])
	check(not grid.is_opaque(Vector2i.ZERO))
	grid.set_solid(Vector2i.ZERO, false)
	check_equal(_costs(grid), [2.5])


func test_collision_polygons_alternatives_and_flips() -> void:
	var plain := _tile()
	var unfinished := _tile()
	_atlas.get_tile_data(unfinished, 0).add_collision_polygon(0)
	var wall := _atlas.create_alternative_tile(plain)
	_atlas.get_tile_data(plain, wall).add_collision_polygon(1)
	_atlas.get_tile_data(plain, wall).set_collision_polygon_points(1, 0, TRIANGLE)
	var layer := _layer([unfinished])
	var flips := TileSetAtlasSource.TRANSFORM_FLIP_H | TileSetAtlasSource.TRANSFORM_FLIP_V
	layer.set_cell(Vector2i(1, 0), 0, plain, flips)
	layer.set_cell(Vector2i(2, 0), 0, plain, wall)
	layer.set_cell(Vector2i(3, 0), 0, plain, wall | TileSetAtlasSource.TRANSFORM_TRANSPOSE)
	check_equal(_costs(PathGrid.from_tile_map_layers([layer])), [1.0, 1.0, 0.0, 0.0])


func test_a_wall_wins_and_otherwise_the_last_tile() -> void:
	_declare({"solid": TYPE_BOOL, "cost": TYPE_INT})
	var wall := _tile({"solid": true})
	var mud := _tile({"cost": 4})
	var road := _tile()
	var layers: Array[TileMapLayer] = [
		_layer([wall, mud, mud, mud, null]), _layer([road, wall, road, null, mud, null, road])
	]
	check_equal(_costs(PathGrid.from_tile_map_layers(layers)), [0.0, 0.0, 1.0, 4.0, 4.0, 0.0, 1.0])


func test_scene_tiles_erased_cells_and_empty_layers() -> void:
	var scenes := TileSetScenesCollectionSource.new()
	var scene := PackedScene.new()
	var node := Node2D.new()
	scene.pack(node)
	node.free()
	_tile_set.add_source(scenes, 9)
	var layer := _layer([_tile(), _tile(), _tile()])
	layer.set_cell(Vector2i(3, 0), 9, Vector2i.ZERO, scenes.create_scene_tile(scene))
	layer.erase_cell(Vector2i(1, 0))
	var bare := _layer([])
	bare.tile_set = null
	var grid := PathGrid.from_tile_map_layers([bare, layer, _layer([])])
	check_equal(_costs(grid), [1.0, 0.0, 1.0, 1.0])
	check_equal(grid.cell_size, Vector2(16, 16))
	grid = PathGrid.from_tile_map_layers([bare], NEVER, 1.0, 5.0, Rect2i(0, 0, 1, 1))
	check_equal(_costs(grid), [5.0])


func test_cells_beyond_sixteen_bits() -> void:
	_declare({"cost": TYPE_INT})
	var layer := _layer([_tile(), _tile({"cost": 2}), _tile({"cost": 3})], Vector2i(32766, -70000))
	layer.erase_cell(Vector2i(32766, -70000))
	var grid := PathGrid.from_tile_map_layers([layer])
	check_equal(grid.region, Rect2i(32767, -70000, 2, 1))
	check_equal(_costs(grid), [2.0, 3.0])


func test_positions_are_the_layers_own() -> void:
	var layer := _layer([_tile()])
	_tile_set.tile_size = Vector2i(64, 30)
	for shape: int in [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC]:
		for layout: int in [TileSet.TILE_LAYOUT_DIAMOND_RIGHT, TileSet.TILE_LAYOUT_DIAMOND_DOWN]:
			for axis: int in 2:
				_tile_set.tile_shape = shape as TileSet.TileShape
				_tile_set.tile_layout = layout as TileSet.TileLayout
				_tile_set.tile_offset_axis = axis as TileSet.TileOffsetAxis
				var grid := PathGrid.from_tile_map_layers([layer])
				for cell: Vector2i in [Vector2i.ZERO, Vector2i(3, -8), Vector2i(-5, 2)]:
					check_equal(grid.cell_to_world(cell), layer.map_to_local(cell))


func test_positions_are_local_to_the_first_layer_whatever_the_transforms() -> void:
	var first := _layer([_tile()])
	var second := _layer([null, _tile()])
	first.transform = Transform2D(0.5, Vector2(2, 3), 0.0, Vector2(70, -9))
	second.position = Vector2(-400, 33)
	var grid := PathGrid.from_tile_map_layers([first, second])
	check_equal(grid.region, Rect2i(0, 0, 2, 1))
	check_equal(grid.cell_to_world(Vector2i.RIGHT), first.map_to_local(Vector2i.RIGHT))


func test_other_layouts_say_what_to_do() -> void:
	var layer := _layer([_tile()])
	var other := _layer([Vector2i.ZERO])
	other.tile_set = _tile_set.duplicate()
	other.tile_set.tile_size = Vector2i(8, 8)
	_check_refused([layer, other], ["layers[1]", "(8, 8)", "(16, 16)"])
	_tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	_check_refused([layer], ["Diamond Down"])
	_tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	_check_refused([layer], ["PathWaypoints"])


func test_a_missing_tile_names_its_cell() -> void:
	var layer := _layer([_tile()])
	layer.name = "Ground"
	var cell := Vector2i(4, -2)
	layer.set_cell(cell, 5, Vector2i.ZERO)
	_check_refused([layer], ['"Ground"', "(4, -2)", "no source 5"])
	check(PathGrid.from_tile_map_layers([layer], NEVER, 1.0, 0.0, Rect2i(0, 0, 2, 2)) != null)
	layer.set_cell(cell, 0, Vector2i(9, 9))
	_check_refused([layer], ["(4, -2)", "no tile at (9, 9)"])
	layer.set_cell(cell, 0, Vector2i.ZERO, 3)
	_check_refused([layer], ["(4, -2)", "no alternative 3"])
	layer.tile_set = null
	_check_refused([layer], ["(0, 0)", "no tile set"])


func test_bad_custom_data_names_its_cell() -> void:
	_declare({"cost": TYPE_NIL, "terrain": TYPE_NIL})
	_check_refused([_layer([_tile(), _tile({"cost": -2})])], ["(1, 0)", "cost is -2"])
	_check_refused([_layer([_tile({"cost": NAN})])], ["(0, 0)", "NaN"])
	_check_refused([_layer([_tile({"terrain": 256})])], ["(0, 0)", "terrain is 256"])
	_check_refused([_layer([_tile({"terrain": 1.5})])], ["(0, 0)", "terrain is 1.5"])
	_check_refused([_layer([_tile({"terrain": "grass"})])], ["(0, 0)", "grass", "rename"])


func test_awkward_arguments() -> void:
	var layer := _layer([_tile()])
	var freed := [layer, TileMapLayer.new()]
	freed[1].free()
	_check_refused(freed, ["layers[1]", "TileMapLayer"])
	for element: Variant in [null, 3, self, _tile_set]:
		_check_refused([element], ["layers[0]", "TileMapLayer"])
	_check_refused([], ["empty"])
	_check_refused([_layer([])], ["give a region"])
	_check_refused([layer], ["painted_cost", "-1"], [NEVER, -1.0])
	_check_refused([layer], ["empty_cost", "NaN"], [NEVER, 1.0, NAN])
	_check_refused([layer], ["16384"], [NEVER, 1.0, 0.0, Rect2i(0, 0, -1, 4)])
	var far := [
		_layer([_tile()], Vector2i.ONE * (1 << 30)), _layer([_tile()], -Vector2i.ONE * (1 << 30))
	]
	_check_refused(far, ["16384"])


func test_another_thread_is_refused() -> void:
	var layers := [_layer([_tile()])]
	var on_thread := func() -> Variant:
		var thread := Thread.new()
		thread.start(func() -> PathGrid: return PathGrid.from_tile_map_layers(layers))
		return thread.wait_to_finish()
	check_equal(expect_error([MEMBER, "main thread"], on_thread), null)


## Replaces the custom data layers with these names and types.
func _declare(types: Dictionary) -> void:
	while _tile_set.get_custom_data_layers_count() > 0:
		_tile_set.remove_custom_data_layer(0)
	for data_name: String in types:
		var index := _tile_set.get_custom_data_layers_count()
		_tile_set.add_custom_data_layer()
		_tile_set.set_custom_data_layer_name(index, data_name)
		_tile_set.set_custom_data_layer_type(index, types[data_name])


func _tile(custom_data := {}) -> Vector2i:
	var coords := Vector2i(_atlas.get_tiles_count(), 0)
	_atlas.create_tile(coords)
	for data_name: String in custom_data:
		_atlas.get_tile_data(coords, 0).set_custom_data(data_name, custom_data[data_name])
	return coords


## A layer with one row of tiles, in which null is a gap.
func _layer(tiles: Array, first := Vector2i.ZERO) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = _tile_set
	for index in tiles.size():
		if tiles[index] != null:
			layer.set_cell(first + Vector2i(index, 0), 0, tiles[index])
	add_child(layer)
	return layer


func _costs(grid: PathGrid) -> Array:
	return Array(grid.get_costs(grid.region))


func _check_refused(layers: Array, causes: Array[String], more_arguments := []) -> void:
	var read := ClassDB.class_call_static.bindv(
		Array(MEMBER.split(".")) + [layers] + more_arguments
	)
	causes.append(MEMBER)
	check(not expect_error(causes, read))
