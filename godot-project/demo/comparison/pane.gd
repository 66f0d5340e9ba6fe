class_name ComparisonPane
extends VBoxContainer
## One router's picture and figures.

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
	var start := Time.get_ticks_usec()
	map.find_routes(router)
	%Time.text = "%.2f ms" % ((Time.get_ticks_usec() - start) / 1000.0)
