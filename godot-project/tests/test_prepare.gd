extends TestCase
## prepare() changes how long a search takes, and never what a route costs.

const SIDE := 48


func test_routes_stay_cheapest_through_edits() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var cell := func() -> Vector2i:
		return Vector2i(random.randi_range(0, SIDE - 1), random.randi_range(0, SIDE - 1))
	var plain := _winding()
	var prepared := _winding()
	prepared.prepare()
	var found := 0
	for turn in 300:
		var edited: Vector2i = cell.call()
		var cost: float = [0.0, 0.5, 1.0, 3.0][turn % 4]
		plain.set_cost(edited, cost)
		prepared.set_cost(edited, cost)
		var from: Vector2i = cell.call()
		var to: Vector2i = cell.call()
		var expected := plain.find_route(from, to)
		var route := prepared.find_route(from, to)
		check_equal(route.status, expected.status, "turn %d" % turn)
		if expected.is_found():
			found += 1
			check_near(route.cost, expected.cost, 1e-4)
	check(found > 100, "only %d routes were compared" % found)


func test_a_prepared_search_expands_fewer_nodes() -> void:
	var grid := _winding()
	var plain := _expansions(grid)
	grid.prepare()
	check(_expansions(grid) < plain)


func test_it_is_no_edit() -> void:
	var grid := _winding()
	var revision := grid.get_revision()
	var search := grid.begin_search(Vector2i.ZERO, Vector2i(0, SIDE - 2))
	search.step(20)
	grid.prepare()
	check_equal(grid.get_revision(), revision)
	check(search.finish().is_found(), "the pending search goes on")


func test_what_it_built_is_neither_saved_nor_duplicated() -> void:
	var grid := _winding()
	var data := grid.stored_data
	var plain := _expansions(grid)
	grid.prepare()
	check_equal(grid.stored_data, data)
	check_equal(_expansions(grid.duplicate()), plain)


func test_a_background_search_keeps_the_map_and_the_preparation_of_its_call() -> void:
	var grid := _winding()
	var goal := Vector2i(0, SIDE - 2)
	grid.prepare()
	var expected := grid.find_route(Vector2i.ZERO, goal)
	var search := grid.find_route_async(Vector2i.ZERO, goal)
	grid.fill_solid(grid.region, false)
	grid.prepare()
	check_equal(search.finish().get_cells(), expected.get_cells())


func test_a_grid_past_the_limit_is_refused() -> void:
	var grid := PathGrid.create(Rect2i(0, 0, 4097, 4096))
	expect_error(["PathGrid.prepare", "16777216"], grid.prepare)
	check(grid.find_route(Vector2i.ZERO, Vector2i(9, 9)).is_found(), "it still routes")


func _expansions(grid: PathGrid) -> int:
	var search := grid.begin_search(Vector2i(SIDE >> 1, SIDE >> 1), Vector2i(SIDE >> 1, 0))
	check(search.finish().is_found())
	return search.nodes_expanded


## Walls across every fourth row, open at alternate ends.
func _winding() -> PathGrid:
	var mode := PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	var grid := PathGrid.create(Rect2i(0, 0, SIDE, SIDE), mode)
	for y in range(3, SIDE - 1, 4):
		grid.fill_solid(Rect2i(2 if y % 8 == 3 else 0, y, SIDE - 2, 1))
	return grid
