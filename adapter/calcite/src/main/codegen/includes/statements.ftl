<#-- Grammar rules for the statements that Fletch adds. -->
