-- Unicode has two spellings of a name like "Zoë". Names are now kept in the composed one (NFC),
-- so that both are one player. The program supplies usual_spelling(), and the triggers move the totals.

UPDATE games SET player = usual_spelling(player) WHERE player != usual_spelling(player);
UPDATE games SET board_name = usual_spelling(board_name) WHERE board_name != usual_spelling(board_name);
DELETE FROM totals WHERE games = 0;
