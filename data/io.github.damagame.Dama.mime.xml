<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dama-game">
    <comment>Dáma game</comment>
    <comment xml:lang="sk">Partia programu Dáma</comment>
    <sub-class-of type="application/json"/>
    <icon name="io.github.damagame.Dama"/>
    <!-- KPresenter has *.kpr too, so the content decides: in UTF-8, then in UTF-16. -->
    <glob pattern="*.kpr"/>
    <magic priority="80">
      <match type="string" offset="0:4096" value="&quot;dama-game&quot;"/>
      <match type="string" offset="0:4096" value="&quot;\0d\0a\0m\0a\0-\0g\0a\0m\0e\0&quot;"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-draughts-pdn">
    <comment>Draughts games (PDN)</comment>
    <comment xml:lang="sk">Partie dámy (PDN)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="io.github.damagame.Dama"/>
    <glob pattern="*.pdn"/>
  </mime-type>
</mime-info>
