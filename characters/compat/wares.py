from characters.display.shop import ShopRow

Ware = ShopRow
