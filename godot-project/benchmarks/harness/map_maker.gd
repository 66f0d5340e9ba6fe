class_name MapMaker
extends RefCounted
## Makes maps of the usual benchmark families, and costs and queries for them, from a seed.

const SIDE := 512
const STEPS: Array[Vector2i] = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]

var random := RandomNumberGenerator.new()


func _init(random_seed: int) -> void:
	random.seed = random_seed


## Two maps of each family.
func families(query_count: int) -> Array[BenchMap]:
	var maps: Array[BenchMap] = [
		rooms(8),
		rooms(32),
		maze(8),
		maze(32),
		caves(24),
		caves(64),
		streets(24),
		streets(56),
		scattered(0.1),
		scattered(0.3),
	]
	for map in maps:
		add_queries(map, query_count)
	return maps


## Square rooms; most walls have a door.
func rooms(pitch: int) -> BenchMap:
	var map := BenchMap.new("rooms-%d" % pitch, Vector2i(SIDE, SIDE))
	for y in range(0, SIDE, pitch):
		for x in range(0, SIDE, pitch):
			var corner := Vector2i(x, y)
			for along: Vector2i in [Vector2i.RIGHT, Vector2i.DOWN]:
				map.fill(Rect2i(corner, Vector2i.ONE + along * (pitch - 1)), 0.0)
				if random.randf() < 0.8:
					var door := corner + along * random.randi_range(1, pitch - 1)
					map.fill(Rect2i(door, Vector2i.ONE), 1.0)
	return map


## A maze without loops, dug depth first.
func maze(corridor: int) -> BenchMap:
	var map := BenchMap.new("maze-%d" % corridor, Vector2i(SIDE, SIDE), 0.0)
	var trail: Array[Rect2i] = [Rect2i(1, 1, corridor, corridor)]
	while not trail.is_empty():
		var undug: Array[Rect2i] = []
		for step in STEPS:
			var next := Rect2i(trail[-1].position + step * (corridor + 1), trail[-1].size)
			if map.region().has_point(next.position) and map.cost_of(next.position) == 0.0:
				undug.append(next)
		if undug.is_empty():
			trail.pop_back()
		else:
			trail.append(undug[random.randi() % undug.size()])
			map.fill(trail[-1].merge(trail[-2]), 1.0)
	return map


## Ragged caverns about [param width] cells across.
func caves(width: int) -> BenchMap:
	var map := BenchMap.new("caves-%d" % width, Vector2i(SIDE, SIDE))
	var noise := FastNoiseLite.new()
	noise.seed = random.randi() >> 1
	noise.frequency = 0.5 / width
	noise.fractal_octaves = 3
	for index in map.costs.size():
		if noise.get_noise_2dv(map.cell_at(index)) > 0.08:
			map.costs[index] = 0.0
	return map


## Blocks of buildings between streets at every angle.
func streets(block: int) -> BenchMap:
	var map := BenchMap.new("streets-%d" % block, Vector2i(SIDE, SIDE))
	var noise := FastNoiseLite.new()
	noise.seed = random.randi() >> 1
	noise.frequency = 1.0 / block
	noise.noise_type = FastNoiseLite.TYPE_CELLULAR
	noise.fractal_type = FastNoiseLite.FRACTAL_NONE
	noise.cellular_return_type = FastNoiseLite.RETURN_DISTANCE2_SUB
	for index in map.costs.size():
		if noise.get_noise_2dv(map.cell_at(index)) > -0.75:
			map.costs[index] = 0.0
	return map


## Single walls on a [param share] of the cells.
func scattered(share: float, side := SIDE) -> BenchMap:
	var map := BenchMap.new("scattered-%d" % roundi(100 * share), Vector2i(side, side))
	for index in map.costs.size():
		if random.randf() < share:
			map.costs[index] = 0.0
	return map


## Adds queries between random cells of the largest connected area.
func add_queries(map: BenchMap, count: int) -> void:
	var area := _largest_area(map)
	for _query in count:
		map.starts.append(area[random.randi() % area.size()])
		map.goals.append(area[random.randi() % area.size()])


## A copy in which round blobs of [param cost] cover a [param share] of the open cells.
func with_blobs(source: BenchMap, share: float, cost: float) -> BenchMap:
	var map := source.copy()
	var cells_left := share * (map.costs.size() - map.costs.count(0.0))
	while cells_left > 0:
		var center := any_cell(map)
		for cell in LineTools.get_disc_cells(center, random.randi_range(3, 10)):
			if cells_left > 0 and map.cost_of(cell) not in [0.0, cost]:
				map.fill(Rect2i(cell, Vector2i.ONE), cost)
				cells_left -= 1
	return map


## A copy in which each open cell costs what [param next_cost] returns.
func with_costs(source: BenchMap, next_cost: Callable) -> BenchMap:
	var map := source.copy()
	for index in map.costs.size():
		if map.costs[index] > 0.0:
			map.costs[index] = next_cost.call()
	return map


## Distinct cells all over the map, by turns open and solid, at which no query starts or ends.
func cells_to_flip(map: BenchMap, count: int) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	var ends := map.starts + map.goals
	while cells.size() < count:
		var cell := any_cell(map)
		var is_due := (map.cost_of(cell) == 0.0) == (cells.size() % 2 == 1)
		if is_due and cell not in ends and cell not in cells:
			cells.append(cell)
	return cells


func any_cell(map: BenchMap) -> Vector2i:
	return map.cell_at(random.randi() % map.costs.size())


func _largest_area(map: BenchMap) -> Array[Vector2i]:
	var largest: Array[Vector2i] = []
	var unseen := map.copy()
	for index in map.costs.size():
		if unseen.costs[index] > 0.0:
			var area := _take_area(unseen, map.cell_at(index))
			if area.size() > largest.size():
				largest = area
	return largest


## Closes the cells that [param first] is connected to, and returns them.
func _take_area(map: BenchMap, first: Vector2i) -> Array[Vector2i]:
	var area: Array[Vector2i] = []
	var pending: Array[Vector2i] = [first]
	while not pending.is_empty():
		var cell: Vector2i = pending.pop_back()
		if map.cost_of(cell) > 0.0:
			map.costs[cell.y * map.size.x + cell.x] = 0.0
			area.append(cell)
			for step in STEPS:
				pending.append(cell + step)
	return area
