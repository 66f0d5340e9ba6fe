extends BenchSuite
## Reading a tile map, and storing a grid.

const ROUNDS := 5
const WALL := 0
const SAVED_SIDE := 1024


func bench_tiles() -> void:
	heading("Importing 512x512 tiles", "script loop")
	var walls := maker.scattered(0.2, 512)
	_import("20% walls", walls, false)
	_import(
		"walls and costs 1 to 4", maker.with_costs(walls, maker.random.randi_range.bind(1, 4)), true
	)


func bench_files() -> void:
	heading("1024x1024 as a .res file", "")
	var folder := DirAccess.create_temp("beeline")
	var path := folder.get_current_dir().path_join("grid.res")
	for share: float in [0.2, 0.5]:
		var grid := maker.scattered(share, SAVED_SIDE).to_grid(false)
		var label := "%d%% random walls" % (100 * share)
		var load_it := ResourceLoader.load.bind(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		_note(label + ", save", time(ResourceSaver.save.bind(grid, path), 1, ROUNDS))
		_note(label + ", load", time(load_it, 1, ROUNDS))
		limit(label + ", size", FileAccess.get_file_as_bytes(path).size() / 1000.0, 200, "KB")
		var costs: PackedFloat64Array = load_it.call().get_costs(grid.region)
		verify(costs == grid.get_costs(grid.region), "the file lost some cells")


func _note(label: String, microseconds: float) -> void:
	print(ROW % [label, "%.1f ms" % (microseconds / 1000), "", "", ""])


## Each round has a new layer, since a layer caches its used rectangle.
func _import(label: String, map: BenchMap, has_costs: bool) -> void:
	var ours := INF
	var theirs := INF
	for _round in ROUNDS:
		var layer := _layer_of(map)
		var grids: Array[PathGrid] = []
		var read := func() -> void: grids.append(PathGrid.from_tile_map_layers([layer]))
		ours = minf(ours, time(read))
		verify(grids[0].get_costs(grids[0].region) == map.costs, "the grid differs from the tiles")
		layer.free()
		layer = _layer_of(map)
		theirs = minf(theirs, time(_fill_astar.bind(layer, has_costs)))
		layer.free()
	compare(label, ours / 1000, theirs / 1000, 5, "ms")


## The loop that games write, with no more calls than the map needs.
func _fill_astar(layer: TileMapLayer, has_costs: bool) -> void:
	var astar := AStarGrid2D.new()
	astar.region = layer.get_used_rect()
	astar.cell_size = layer.tile_set.tile_size
	astar.update()
	for cell in layer.get_used_cells():
		var data := layer.get_cell_tile_data(cell)
		if data.get_custom_data("solid"):
			astar.set_point_solid(cell)
		elif has_costs:
			astar.set_point_weight_scale(cell, data.get_custom_data("cost"))


## A tile's column in the atlas is its cost.
func _layer_of(map: BenchMap) -> TileMapLayer:
	var tile_set := TileSet.new()
	for index in 2:
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(index, ["solid", "cost"][index])
		tile_set.set_custom_data_layer_type(index, [TYPE_BOOL, TYPE_FLOAT][index])
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(80, 16, false, Image.FORMAT_L8))
	tile_set.add_source(atlas, 0)
	for cost in 5:
		atlas.create_tile(Vector2i(cost, 0))
		atlas.get_tile_data(Vector2i(cost, 0), 0).set_custom_data("solid", cost == WALL)
		atlas.get_tile_data(Vector2i(cost, 0), 0).set_custom_data("cost", float(cost))
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	for index in map.costs.size():
		layer.set_cell(map.cell_at(index), 0, Vector2i(int(map.costs[index]), 0))
	return layer
