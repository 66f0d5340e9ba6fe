class_name Tile
extends RefCounted
## Something that stands on a cell: a rock, or what the player built.

enum Kind { TOWER, PULSAR, WALL, MUD, ROCK }

const TOP_LEVEL := 3
## A gun's power and an upgrade's price, as multiples of the first level's.
const POWER_BY_LEVEL: Array[float] = [1.0, 2.4, 5.0]
const PRICE_BY_LEVEL: Array[float] = [1.0, 1.6, 3.0]
const STATS := {
	Kind.TOWER: {"price": 25, "health": 50.0, "reach": 5, "damage": 4.0, "reload": 0.5},
	Kind.PULSAR: {"price": 40, "health": 50.0, "reach": 3, "damage": 7.0, "reload": 1.1},
	Kind.WALL: {"price": 1, "health": 60.0},
	Kind.MUD: {"price": 2, "health": 1.0},
	Kind.ROCK: {"price": 0, "health": 40.0},
}

var kind: Kind
var cell: Vector2i
var level := 1
var health: float
## All that was paid for it.
var worth := 0
## Seconds until a gun can fire again.
var cooldown := 0.0
## The direction of a gun's last shot.
var aim := Vector2.UP
## The cells that a gun can shoot at, as keys.
var covered := {}


func _init(of_kind: Kind, at: Vector2i) -> void:
	kind = of_kind
	cell = at
	health = full_health()


## How far a kind of tile shoots; 0 if it is no gun.
static func reach_of(of_kind: Kind) -> int:
	return STATS[of_kind].get("reach", 0)


static func price_of(of_kind: Kind, at_level := 1) -> int:
	return roundi(STATS[of_kind].price * PRICE_BY_LEVEL[at_level - 1])


func is_gun() -> bool:
	return reach_of(kind) > 0


func full_health() -> float:
	return STATS[kind].health * level


func damage() -> float:
	return STATS[kind].damage * POWER_BY_LEVEL[level - 1]


func reload_time() -> float:
	return STATS[kind].reload


func refund() -> int:
	return ceili(worth * 0.7 * health / full_health())
