extends RefCounted
## Maps on which a search has plenty to do.


## A square with a random cost from 1 to 4 in every cell. The same side gives the same map.
static func grid(side: int) -> PathGrid:
	var random := RandomNumberGenerator.new()
	random.seed = side
	var costs := PackedFloat64Array()
	for _cell in side * side:
		costs.append(random.randi_range(1, 4))
	var map := PathGrid.create(Rect2i(0, 0, side, side), PathGrid.DIAGONAL_MODE_ALWAYS)
	map.set_costs(map.region, costs)
	return map


## Points 0 to count - 1 along x, each joined to the next.
static func chain(count: int) -> PathWaypoints:
	var positions := PackedVector3Array()
	var pairs := PackedInt64Array()
	for id in count:
		positions.append(Vector3(id, 0, 0))
		if id > 0:
			pairs.append_array([id - 1, id])
	var waypoints := PathWaypoints.new()
	waypoints.add_points(range(count), positions)
	waypoints.connect_pairs(pairs)
	return waypoints
