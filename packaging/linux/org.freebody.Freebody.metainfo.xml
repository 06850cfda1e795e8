<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.freebody.Freebody</id>
  <name>Freebody</name>
  <summary>Simulate and solve mechanics problems</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Set up a problem with bodies, springs, rods, cables and tracks, by touch or with a mouse. Watch it with live
      free-body diagrams and graphs, and read off the answer at the exact instant that something happens.
    </p>
    <p>A gallery of examples covers a first course in mechanics, from projectiles to orbits and chaos.</p>
  </description>
  <launchable type="desktop-id">org.freebody.Freebody.desktop</launchable>
  <provides>
    <binary>freebody</binary>
    <binary>freebody-cli</binary>
    <mediatype>application/x-freebody</mediatype>
  </provides>
  <supports>
    <control>touch</control>
    <control>pointing</control>
    <control>keyboard</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
