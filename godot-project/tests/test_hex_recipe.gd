extends TestCase
## Runs the recipe for hexagonal maps exactly as the manual prints it.

const Page := preload("res://manual/page.gd")
const REGION := Rect2i(-6, -5, 12, 11)


func test_the_recipe_finds_the_cheapest_routes_in_every_layout() -> void:
	var recipe := _recipe()
	var random := RandomNumberGenerator.new()
	random.seed = 6
	for layout in 6:
		for axis in 2:
			var layer := _random_layer(random, layout, axis)
			var map: RefCounted = recipe.new(layer)
			var cells := layer.get_used_cells()
			var costs := _costs_from(layer, cells[0])
			for cell in cells:
				var route: PathRoute = map.find_route(cells[0], cell)
				check_equal(route.cost, costs.get(cell, INF))
				if route.is_found():
					check_equal(route.get_points()[-1], layer.map_to_local(cell))
			check(not map.find_route(cells[0], Vector2i(99, 99)).is_found())


func _recipe() -> GDScript:
	var manual := Page.open("docs/graphs.md").text
	var script := GDScript.new()
	script.source_code = manual.get_slice("class_name HexMap\n", 1).get_slice("```", 0)
	check_equal(script.reload(), OK)
	return script


func _random_layer(random: RandomNumberGenerator, layout: int, axis: int) -> TileMapLayer:
	var tile_set := TileSet.new()
	tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	tile_set.tile_layout = layout as TileSet.TileLayout
	tile_set.tile_offset_axis = axis as TileSet.TileOffsetAxis
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_name(0, "cost")
	tile_set.set_custom_data_layer_type(0, TYPE_FLOAT)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(64, 16, false, Image.FORMAT_L8))
	tile_set.add_source(atlas, 0)
	for cost in 4:
		atlas.create_tile(Vector2i(cost, 0))
		atlas.get_tile_data(Vector2i(cost, 0), 0).set_custom_data("cost", float(cost))
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	for y in range(REGION.position.y, REGION.end.y):
		for x in range(REGION.position.x, REGION.end.x):
			if random.randf() < 0.8:
				layer.set_cell(Vector2i(x, y), 0, Vector2i(random.randi() % 4, 0))
	add_child(layer)
	return layer


## Relaxes every step until nothing gets cheaper.
func _costs_from(layer: TileMapLayer, start: Vector2i) -> Dictionary:
	var costs := {start: 0.0}
	var pending: Array[Vector2i] = [start]
	while pending:
		var cell: Vector2i = pending.pop_front()
		for next in layer.get_surrounding_cells(cell):
			var tile := layer.get_cell_atlas_coords(next)
			var cost: float = costs[cell] + maxi(tile.x, 1)
			if tile.x >= 0 and cost < costs.get(next, INF):
				costs[next] = cost
				pending.append(next)
	return costs
