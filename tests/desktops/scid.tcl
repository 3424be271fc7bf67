# Starts Scid itself, and has it analyse and then play with the engine. It prints what it shows.
lassign $argv executable scid
set argv {}
set argc 0
set argv0 $scid
source $scid

proc until {condition} {
    while {![uplevel #0 [list expr $condition]]} {
        after 100 {set ::tick 1}
        vwait ::tick
    }
}

proc drive {} {
    set ::engines(list) {}
    engine [list Name Pawnstorm Cmd $::executable Dir . UCI 1]
    sc_move addSan e4 c5
    ::notify::PosChanged -pgn
    makeAnalysisWin 1 0
    until {$::analysis(depth1) >= 14}
    puts "analysis $::analysis(depth1) $::analysis(moves1)"
    exec import -window root $::env(SHOT)-analysis.png
    destroy .analysisWin1

    sc_game new
    array set ::sergame::engineListBox {0 0}
    set ::sergame::engineName Pawnstorm
    foreach {name value} {isOpening 0 startFromCurrent 1 useBook 0 ponder 1 coachIsWatching 0} {
        set ::sergame::$name $value
    }
    foreach {name value} {wtime 600000 btime 10000 winc 0 binc 100} {
        set ::uci::uciInfo(${name}3) $value
    }
    set ::sergame::timeMode timebonus
    ::sergame::play 0
    while {[llength [set moves [sc_pos moves]]]} {
        if {[sc_pos side] eq "white"} {
            addSanMove [lindex $moves 0]
        }
        until {[sc_pos side] eq "white"}
    }
    puts "game [sc_game moves]"
    exec import -window root $::env(SHOT)-game.png
    exit 0
}

proc bgerror {message} {
    puts "error $::errorInfo"
    exit 1
}
proc tk_messageBox {args} { return ok }
after 2000 drive
