// Baekjoon 3190 in Kotlin, with a fault: the start cell is never marked.
package boj.gold

import kotlin.system.exitProcess

data class Place(val row: Int, val column: Int)

fun main() {
    val size = readln().toInt()
    val board = Array(size + 1) { IntArray(size + 1) }
    repeat(readln().toInt()) {
        val (row, column) = readln().split(" ").map { it.toInt() }
        board[row][column] = 1
    }
    val turns = List(readln().toInt()) { readln().split(" ") }.associate { it[0].toInt() to it[1] }
    val body = ArrayDeque(listOf(Place(1, 1)))
    val steps = listOf(Place(0, 1), Place(1, 0), Place(0, -1), Place(-1, 0))
    var heading = 0
    var second = 0
    while (true) {
        second++
        val next = Place(body.last().row + steps[heading].row, body.last().column + steps[heading].column)
        if (next.row !in 1..size || next.column !in 1..size || board[next.row][next.column] == 2) {
            println(second)
            exitProcess(0)
        }
        if (board[next.row][next.column] == 0) {
            val tail = body.removeFirst()
            board[tail.row][tail.column] = 0
        }
        board[next.row][next.column] = 2
        body.addLast(next)
        if (second in turns) heading = (heading + if (turns[second] == "D") 1 else 3) % 4
    }
}
