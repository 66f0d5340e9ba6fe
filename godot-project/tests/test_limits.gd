extends TestCase
## Each limit holds at its very value, and is refused one step beyond.

const ZERO := Vector2i.ZERO
const FARTHEST := 1 << 30


func test_the_largest_grids_can_be_crossed() -> void:
	for size: Vector2i in [Vector2i(16384, 4096), Vector2i(4096, 16384), Vector2i(8192, 8192)]:
		var grid := PathGrid.create(Rect2i(ZERO, size))
		check_equal(grid.find_route(ZERO, size - Vector2i.ONE).cost, size.x + size.y - 2)
	_check_refused(Rect2i(0, 0, 8192, 8193), "67108864")
	_check_refused(Rect2i(0, 0, 1, 16385), "16384")


func test_a_region_may_touch_the_farthest_coordinates() -> void:
	for corner: Vector2i in [Vector2i.ONE * -FARTHEST, Vector2i.ONE * (FARTHEST - 3)]:
		var grid := PathGrid.create(Rect2i(corner, Vector2i(3, 3)))
		grid.set_solid(corner + Vector2i.RIGHT)
		check_equal(grid.find_route(corner, corner + Vector2i(2, 0)).cost, 4.0)
		check(not LineTools.can_see(grid, corner, corner + Vector2i(2, 0)))
	_check_refused(Rect2i(-FARTHEST - 1, 0, 3, 3), str(-FARTHEST - 1))
	_check_refused(Rect2i(0, FARTHEST - 1, 3, 3), str(FARTHEST - 1))


func test_the_lowest_and_highest_costs_are_kept_exactly() -> void:
	var grid := PathGrid.from_text("..")
	for cost: float in [0.001, 1e9]:
		grid.set_cost(Vector2i.RIGHT, cost)
		check_equal(grid.get_cost(Vector2i.RIGHT), cost)
		check_equal(grid.find_route(ZERO, Vector2i.RIGHT).cost, cost)
	for cost: float in [0.000999, 1e9 + 1, -INF]:
		expect_error(["set_cost", "0.001"], grid.set_cost.bind(ZERO, cost))
		expect_error(["add_link", "0.001"], grid.add_link.bind(ZERO, Vector2i.RIGHT, cost))


func test_the_longest_line_is_returned() -> void:
	var end := Vector2i((1 << 24) - 1, 0)
	var cells := LineTools.get_line_cells_packed(ZERO, end)
	check_equal([cells.size(), cells[-1]], [1 << 24, Vector2(end)])


func test_a_whole_grid_is_read_even_past_the_limit_of_a_rectangle() -> void:
	var grid := PathGrid.create(Rect2i(0, 0, 4097, 4096))
	check_equal(grid.get_costs(grid.region).size(), 4097 * 4096)
	var wider := grid.get_costs.bind(grid.region.grow(1))
	check(expect_error(["get_costs", "16777216"], wider).is_empty())


func test_a_fan_aims_at_262_144_cells_and_no_more() -> void:
	var grid := PathGrid.create(Rect2i(0, 0, 512, 512))
	grid.fill_solid(Rect2i(0, 0, 2, 2))
	grid.set_solid(ZERO, false)
	var cast := func() -> Array[Vector2i]: return LineTools.cast_ray_fan(grid, ZERO, -1, 0, true)
	check_equal(cast.call(), [ZERO])
	grid.region.size.x += 1
	check(expect_error(["cast_ray_fan", "262144"], cast).is_empty())


func _check_refused(region: Rect2i, fragment: String) -> void:
	var create := func() -> PathGrid: return PathGrid.create(region)
	check_equal(expect_error(["PathGrid.create", fragment], create), null)
