<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-freebody">
    <comment>Freebody world</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.freebody.Freebody"/>
    <glob pattern="*.freebody"/>
  </mime-type>
</mime-info>
