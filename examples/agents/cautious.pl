#!/usr/bin/env perl
# An agent for the textbook game that is not Python:
#
#     wumpus eval "cmd:perl examples/agents/cautious.pl"
#
# It goes on only from squares with no breeze and no stench, and comes back the way it went.
use strict;
use warnings;

$| = 1;    # The referee waits for each line, so none may sit in a buffer.

my %STEP = (0 => [0, 1], 90 => [1, 0], 180 => [0, -1], 270 => [-1, 0]);
my (%visited, @trail);

while (my $frame = <STDIN>) {
    die "refused: $frame" if $frame =~ /^\{"error"/;
    if ($frame =~ /"status":"playing"/) {
        print '{"verb":"', choose($frame), "\"}\n";
    } else {    # A game's last frame gets no answer.
        (%visited, @trail) = ();
    }
}

sub choose {
    my ($frame) = @_;
    my ($x, $y)          = $frame =~ /"at":\[(\d+),(\d+)\]/;
    my ($width, $height) = $frame =~ /"size":\[(\d+),(\d+)\]/;
    my ($facing)         = $frame =~ /"facing":(\d+)/;
    my ($percepts)       = $frame =~ /"percepts":\[(.*?)\]/;
    $visited{"$x,$y"} = 1;
    return "grab" if $percepts =~ /glitter/;

    my $explore = $percepts !~ /breeze|stench/ && $frame =~ /"gold":0/;
    my ($onward) = grep {
        my ($to_x, $to_y) = ($x + $STEP{$_}[0], $y + $STEP{$_}[1]);
        $to_x >= 1 && $to_x <= $width && $to_y >= 1 && $to_y <= $height && !$visited{"$to_x,$to_y"};
    } $explore ? map { ($facing + $_) % 360 } (0, 270, 90, 180) : ();
    return "climb" unless defined $onward || @trail;

    my $heading = $onward // ($trail[-1] + 180) % 360;
    my $turn    = ($heading - $facing) % 360;
    return $turn == 90 ? "right" : "left" if $turn;
    if (defined $onward) { push @trail, $heading } else { pop @trail }
    return "forward";
}
