extends BenchSuite
## Reading a tile map, and storing a grid.

const ROUNDS := 5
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
	report.row([label, BenchReport.duration(microseconds)])


## Each round has a new layer, since a layer caches its used rectangle.
func _import(label: String, map: BenchMap, has_costs: bool) -> void:
	var ours := INF
	var theirs := INF
	for _round in ROUNDS:
		var layer := map.to_layer()
		var grids: Array[PathGrid] = []
		var read := func() -> void: grids.append(PathGrid.from_tile_map_layers([layer]))
		ours = minf(ours, time(read))
		verify(grids[0].get_costs(grids[0].region) == map.costs, "the grid differs from the tiles")
		layer.free()
		layer = map.to_layer()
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
