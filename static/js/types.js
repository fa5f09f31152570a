/**
 * The shapes that the modules share. Those from the server are described in its OpenAPI document.
 *
 * @typedef {"classic" | "one-restart" | "full-practice"} Rule
 * @typedef {"shuffled" | "daily" | "picked"} Origin
 * @typedef {"reveal" | "place" | "restart"} Action
 * @typedef {{ down: number, sorted: string[] }} Pile
 *
 * @typedef {object} Position
 * @property {number} step
 * @property {Action | "stopped" | "complete"} phase
 * @property {string | null} source
 * @property {string | null} held
 * @property {string | null} destination
 * @property {number} sorted
 * @property {number} down
 * @property {number} groups
 * @property {number} restarts
 * @property {Record<string, Pile>} piles
 *
 * @typedef {object} Ending
 * @property {number} step
 * @property {"stopped" | "complete"} phase
 * @property {number} sorted
 * @property {number} groups
 * @property {number} restarts
 * @property {number} share_below
 * @property {number} share_same
 * @property {Rule | null} carry_on
 *
 * @typedef {object} Timeline
 * @property {number | string} deal
 * @property {string} cards
 * @property {Position} start
 * @property {{ action: Action, changes: Partial<Position> }[]} steps
 * @property {Record<Rule, Ending>} endings
 * @property {{ start: string, cards: string[] }[]} chains
 * @property {Record<string, string>} bottom_cards
 * @property {string[][]} loops
 *
 * @typedef {object} ServerGame
 * @property {string} id
 * @property {Rule} rule
 * @property {number | string} deal
 * @property {Origin} origin
 * @property {number} revision
 * @property {string} played_at
 * @property {{ sorted: number, restarts: number, complete: boolean } | null} result
 * @property {Position} position
 *
 * @typedef {object} Comparison
 * @property {number} finished
 * @property {number} complete
 * @property {number} chance_complete
 * @property {"sorted" | "restarts"} measure
 * @property {{ value: number, deals: number, chance: number }[]} outcomes
 *
 * @typedef {object} RuleRecord
 * @property {number} finished
 * @property {number} complete
 * @property {number} best_sorted
 * @property {number} average_sorted
 * @property {number} average_groups
 * @property {number} average_restarts
 * @property {Comparison} [comparison]
 *
 * @typedef {object} Entry A game as this browser has it.
 * @property {string} key The rule and the cards.
 * @property {Rule} rule
 * @property {number | string} deal
 * @property {Origin} origin
 * @property {number} step
 * @property {boolean} ended Whether it has ever ended.
 * @property {number} stamp Rises with each change here. 0 until the game is started.
 *
 * @typedef {object} Receipt A game as the server was last known to have it.
 * @property {string} id
 * @property {number} revision
 * @property {number} step
 * @property {boolean} ended
 * @property {boolean} tallied Whether the saved records include it.
 * @property {number} stamp The entry's stamp that the server has heard of.
 *
 * @typedef {{ entry: Entry, timeline: Timeline }} Game
 *
 * @typedef {object} Scene All that the screen shows.
 * @property {Game} game
 * @property {Position} position
 * @property {Position} before The position before this change.
 * @property {"waiting" | "playing" | "paused"} mode
 * @property {Action | "undo" | "put_back" | "deal" | "mode" | "elsewhere"} cause
 * @property {boolean} over Whether the position is the deal's last.
 * @property {boolean} replayFirst
 * @property {boolean} canBringBack
 *
 * @typedef {{ x: number, y: number }} Point
 */

export {};
