extends BenchSuite
## Creating a large map and filling it in bulk. The figures include freeing it.

const REGION := Rect2i(0, 0, 1024, 1024)
const HALF := Rect2i(0, 0, 512, 1024)
const ROUNDS := 3
const TARGET := 10.0

var _ratios: Array[float] = []


func bench_creation() -> void:
	heading("Creating 1024x1024")
	_measure(
		"create alone", func() -> void: PathGrid.create(REGION), BenchMap.new_astar.bind(REGION)
	)
	_measure(
		"and fill_solid on half",
		func() -> void: PathGrid.create(REGION).fill_solid(HALF),
		func() -> void: BenchMap.new_astar(REGION).fill_solid_region(HALF)
	)
	_measure(
		"and fill_cost on half",
		func() -> void: PathGrid.create(REGION).fill_cost(HALF, 3.0),
		func() -> void: BenchMap.new_astar(REGION).fill_weight_scale_region(HALF, 3.0)
	)
	var walls := maker.scattered(0.2, REGION.size.x)
	_measure_cell_by_cell("and set_costs, 20% walls", walls)
	var weighted := maker.with_costs(walls, maker.random.randi_range.bind(1, 4))
	_measure_cell_by_cell("and set_costs, walls and costs 1 to 4", weighted)
	chart("Creating and filling 1024x1024, the worst case", [_ratios.min()], [TARGET])


## The engine has no call that takes an array, so its side is the loop that a game would write.
func _measure_cell_by_cell(label: String, map: BenchMap) -> void:
	var costs := map.costs
	var fill_astar := func() -> void:
		var astar := BenchMap.new_astar(REGION)
		for y in REGION.size.y:
			for x in REGION.size.x:
				var cost := costs[y * REGION.size.x + x]
				if cost == 0.0:
					astar.set_point_solid(Vector2i(x, y))
				elif cost != 1.0:
					astar.set_point_weight_scale(Vector2i(x, y), cost)
	verify(map.to_grid(false).get_costs(REGION) == costs, "the grid lost some costs")
	_measure(label, map.to_grid.bind(false), fill_astar)


func _measure(label: String, ours: Callable, theirs: Callable) -> void:
	var our_time := time(ours, 1, ROUNDS) / 1000
	_ratios.append(compare(label, our_time, time(theirs, 1, ROUNDS) / 1000, TARGET, "ms"))
