<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hexbattle">
    <comment>hexbattle battle</comment>
    <comment xml:lang="ru">Бой hexbattle</comment>
    <sub-class-of type="application/zip"/>
    <icon name="hexbattle"/>
    <glob pattern="*.hexbattle"/>
  </mime-type>
  <mime-type type="application/x-hexbattle-campaign">
    <comment>hexbattle campaign</comment>
    <comment xml:lang="ru">Кампания hexbattle</comment>
    <sub-class-of type="application/zip"/>
    <icon name="hexbattle"/>
    <glob pattern="*.hexcampaign"/>
  </mime-type>
</mime-info>
