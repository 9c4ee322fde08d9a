Object subclass: #Square instanceVariableNames: 'side' classVariableNames: '' poolDictionaries: '' category: 'Puzzle'.
Square compile: 'area ^side'.
Square new area.
