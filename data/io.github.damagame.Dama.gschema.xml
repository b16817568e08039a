<?xml version="1.0" encoding="UTF-8"?>
<!-- The lists in the dialogs show a key's choices in the order that they have here. -->
<schemalist gettext-domain="dama">
  <schema id="io.github.damagame.Dama" path="/io/github/damagame/Dama/">
    <key name="theme" type="s">
      <choices>
        <choice value="brown"/>
        <choice value="green"/>
        <choice value="blue"/>
        <choice value="grey"/>
      </choices>
      <default>'brown'</default>
      <summary>Theme</summary>
    </key>
    <key name="textures" type="b">
      <default>true</default>
      <summary>Show textures</summary>
    </key>
    <key name="square-names" type="b">
      <default>true</default>
      <summary>Show coordinates</summary>
    </key>
    <key name="animation" type="b">
      <default>true</default>
      <summary>Animate the moves</summary>
    </key>
    <key name="animation-pace" type="s">
      <choices>
        <choice value="quick"/>
        <choice value="classic"/>
      </choices>
      <default>'quick'</default>
      <summary>Animation speed</summary>
    </key>
    <key name="language" type="s">
      <choices>
        <choice value="system"/>
        <choice value="sk"/>
        <choice value="en"/>
      </choices>
      <default>'system'</default>
      <summary>Language</summary>
    </key>
    <key name="flipped" type="b">
      <default>false</default>
      <summary>Flip the board</summary>
    </key>
    <key name="face-to-face" type="b">
      <default>false</default>
      <summary>Give each player a panel at their own edge</summary>
    </key>
    <key name="mark-huffable" type="b">
      <default>true</default>
      <summary>Mark the pieces that can be huffed</summary>
    </key>
    <key name="show-targets" type="b">
      <default>false</default>
      <summary>Show where the chosen piece can go</summary>
    </key>
    <key name="auto-finish" type="b">
      <default>false</default>
      <summary>Finish a move by itself when it cannot go on</summary>
    </key>
    <key name="warn-of-capture" type="b">
      <default>false</default>
      <summary>Warn before a capture is missed</summary>
    </key>
    <key name="hints" type="b">
      <default>true</default>
      <summary>Allow hints</summary>
    </key>
    <key name="undo" type="b">
      <default>true</default>
      <summary>Allow Undo</summary>
    </key>
    <key name="sound" type="b">
      <default>true</default>
      <summary>Play sounds</summary>
    </key>
    <key name="blocked" type="s">
      <choices>
        <choice value="draw"/>
        <choice value="loss"/>
      </choices>
      <default>'draw'</default>
      <summary>A side that cannot move</summary>
    </key>
    <key name="captures" type="s">
      <choices>
        <choice value="huffing"/>
        <choice value="compulsory"/>
      </choices>
      <default>'huffing'</default>
      <summary>Captures</summary>
    </key>
    <key name="priority" type="s">
      <choices>
        <choice value="none"/>
        <choice value="king"/>
      </choices>
      <default>'none'</default>
      <summary>Whether a king has to capture before any man</summary>
    </key>
    <key name="men" type="s">
      <choices>
        <choice value="8"/>
        <choice value="12"/>
      </choices>
      <default>'8'</default>
      <summary>Men</summary>
    </key>
    <key name="rules" type="s">
      <choices>
        <choice value="slovak"/>
        <choice value="czech"/>
        <choice value="english"/>
        <choice value="russian"/>
        <choice value="brazilian"/>
        <choice value="pool"/>
        <choice value="italian"/>
        <choice value="spanish"/>
        <choice value="international"/>
        <choice value="giveaway"/>
        <choice value="antidraughts"/>
        <choice value="breakthrough"/>
      </choices>
      <default>'slovak'</default>
      <summary>Rules</summary>
    </key>
    <key name="opponent" type="s">
      <choices>
        <choice value="person"/>
        <choice value="computer-black"/>
        <choice value="computer-white"/>
        <choice value="far-away"/>
      </choices>
      <default>'person'</default>
      <summary>Players</summary>
    </key>
    <key name="own-name" type="s">
      <default>''</default>
      <summary>The name that someone far away sees</summary>
    </key>
    <key name="far-away-help" type="b">
      <default>false</default>
      <summary>An invitation allows hints, review and analysis during the game</summary>
    </key>
    <key name="mailbox-server" type="s">
      <default>'ws://relay.magic-wormhole.io:4000/v1'</default>
      <summary>The magic-wormhole mailbox server through which two computers meet</summary>
    </key>
    <key name="level" type="s">
      <choices>
        <choice value="1"/>
        <choice value="2"/>
        <choice value="3"/>
        <choice value="4"/>
        <choice value="5"/>
      </choices>
      <default>'1'</default>
      <summary>Level</summary>
    </key>
    <key name="white-name" type="s">
      <default>''</default>
      <summary>White’s name</summary>
    </key>
    <key name="black-name" type="s">
      <default>''</default>
      <summary>Black’s name</summary>
    </key>
    <key name="clock" type="b">
      <default>false</default>
      <summary>Clock</summary>
    </key>
    <key name="clock-minutes" type="i">
      <range min="1" max="600"/>
      <default>10</default>
      <summary>Minutes for each player</summary>
    </key>
    <key name="clock-increment" type="i">
      <range min="0" max="600"/>
      <default>5</default>
      <summary>Seconds added after each move</summary>
    </key>
    <key name="handicap" type="s">
      <choices>
        <choice value="none"/>
        <choice value="white"/>
        <choice value="black"/>
      </choices>
      <default>'none'</default>
      <summary>Handicap</summary>
    </key>
    <key name="handicap-men" type="s">
      <choices>
        <choice value="0"/>
        <choice value="1"/>
        <choice value="2"/>
        <choice value="3"/>
      </choices>
      <default>'1'</default>
      <summary>Men fewer</summary>
    </key>
    <key name="handicap-minutes" type="i">
      <range min="1" max="600"/>
      <default>5</default>
      <summary>Minutes for that player</summary>
    </key>
    <key name="helped" type="s">
      <choices>
        <choice value="both"/>
        <choice value="white"/>
        <choice value="black"/>
      </choices>
      <default>'both'</default>
      <summary>Help</summary>
    </key>
    <key name="window-width" type="i">
      <range min="0" max="16384"/>
      <default>950</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <range min="0" max="16384"/>
      <default>710</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Window is maximised</summary>
    </key>
  </schema>
</schemalist>
