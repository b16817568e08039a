<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/damagame/Dama">
    <!-- libadwaita loads these by their names, as the system's style calls for them. -->
    <file>style.css</file>
    <file>style-dark.css</file>
    <file>style-hc.css</file>
    <file alias="media-queries/style.css">combined.css</file>
    <file>ui/details.ui</file>
    <file>ui/edge-panel.ui</file>
    <file>ui/game-list.ui</file>
    <file>ui/game-row.ui</file>
    <file>ui/games-view.ui</file>
    <file>ui/invitation.ui</file>
    <file>ui/learn.ui</file>
    <file>ui/licences.ui</file>
    <file>ui/menus.ui</file>
    <file>ui/move-list.ui</file>
    <file>ui/move-row.ui</file>
    <file>ui/my-games.ui</file>
    <file>ui/new-game.ui</file>
    <file>ui/notes.ui</file>
    <file>ui/player-card.ui</file>
    <file>ui/preferences.ui</file>
    <file>ui/referee-buttons.ui</file>
    <file>ui/referee.ui</file>
    <file>ui/rules.ui</file>
    <file>ui/set-up.ui</file>
    <file>ui/shortcuts.ui</file>
    <file>ui/side-panel.ui</file>
    <file>ui/study.ui</file>
    <file>ui/task-row.ui</file>
    <file>ui/turn-buttons.ui</file>
    <file>ui/window.ui</file>
    <file>ui/worksheet.ui</file>
    <file alias="icons/scalable/actions/dama-appearance-symbolic.svg">icons/dama-appearance-symbolic.svg</file>
    <file alias="icons/scalable/actions/dama-analysis-symbolic.svg">icons/dama-analysis-symbolic.svg</file>
    <file alias="icons/scalable/actions/dama-arrow-symbolic.svg">icons/dama-arrow-symbolic.svg</file>
    <file alias="icons/scalable/actions/dama-collection-symbolic.svg">icons/dama-collection-symbolic.svg</file>
    <file alias="icons/scalable/actions/dama-comment-symbolic.svg">icons/dama-comment-symbolic.svg</file>
    <file alias="icons/scalable/actions/dama-draw-symbolic.svg">icons/dama-draw-symbolic.svg</file>
    <file alias="icons/scalable/actions/dama-finish-symbolic.svg">icons/dama-finish-symbolic.svg</file>
    <file alias="icons/scalable/actions/dama-hint-symbolic.svg">icons/dama-hint-symbolic.svg</file>
    <file alias="icons/scalable/actions/dama-huff-symbolic.svg">icons/dama-huff-symbolic.svg</file>
    <file alias="icons/scalable/apps/io.github.damagame.Dama-symbolic.svg">icons/io.github.damagame.Dama-symbolic.svg</file>
    <file alias="icons/scalable/apps/io.github.damagame.Dama.svg">icons/io.github.damagame.Dama.svg</file>
  </gresource>
</gresources>
