class_name ComparisonPane
extends VBoxContainer
## One router's picture and figures.

## The time shown is the best of this many.
const TIMED_RUNS := 3

@export var router: RingMap.Router
@export var title: String
@export var summary: String

var traffic: Traffic

@onready var stage: Stage = %Stage


func _ready() -> void:
	%Title.text = title
	%Summary.text = summary


func survey(map: RingMap) -> void:
	traffic = Traffic.new(map.find_routes(router), map.walls)
	%View.display(traffic, map.walls)
	%Busiest.text = "%d routes" % traffic.busiest_load
	%Arrivals.text = "%d of %d" % [traffic.arrivals, map.ring.size()]


func measure(map: RingMap) -> void:
	var best := INF
	for run in TIMED_RUNS:
		var start := Time.get_ticks_usec()
		map.find_routes(router)
		best = minf(best, Time.get_ticks_usec() - start)
	%Time.text = "%.2f ms" % (best / 1000.0)
